// The parts of htmx and idiomorph that our scripts use. Both are loaded as classic scripts.

declare const htmx: {
  ajax(
    method: string,
    url: string,
    context: { source: Element; headers?: Record<string, string>; values?: FormData },
  ): Promise<void>;
  process(root: Element): void;
  defineExtension(
    name: string,
    extension: {
      handleSwap(style: string, target: Element, fragment: DocumentFragment & { title: string }): false | Node[];
    },
  ): void;
};

declare const Idiomorph: {
  morph(
    old: Element,
    fresh: Element,
    options: {
      callbacks: {
        beforeNodeMorphed(node: Node, twin: Node): boolean;
        beforeNodeRemoved(node: Node): boolean;
        beforeAttributeUpdated(name: string, node: Element): boolean;
      };
    },
  ): void;
};

interface HtmxRequest {
  xhr: XMLHttpRequest;
  elt: HTMLElement;
  target: HTMLElement;
  boosted?: boolean;
  pathInfo: { finalRequestPath: string };
}

interface GlobalEventHandlersEventMap {
  "htmx:confirm": CustomEvent<{ elt: HTMLElement; verb: string; triggeringEvent: SubmitEvent }>;
  "htmx:beforeSend": CustomEvent<HtmxRequest>;
  "htmx:beforeOnLoad": CustomEvent<HtmxRequest>;
  "htmx:beforeSwap": CustomEvent<HtmxRequest & { shouldSwap: boolean; isError: boolean }>;
  "htmx:afterSwap": CustomEvent<HtmxRequest>;
  "htmx:sendError": CustomEvent<HtmxRequest>;
}
