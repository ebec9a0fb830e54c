// Starts the scripts. Until it has, `hx-disable` keeps htmx off the page, whose forms then work plainly.
import { on } from "./dom.js";
import { guardAgainstDoubleTaps } from "./tap_guard.js";
import { followTheCampaign } from "./live.js";
import { showHint } from "./notices.js";
import { startPad } from "./pad.js";
import { paintPending } from "./pending.js";
import { onDrawing } from "./screen.js";
import { send } from "./sending.js";
import { outbox } from "./table.js";
import { say } from "./words.js";
import "./awake.js";
import "./taps.js";
import "./typing.js";
import "./widgets.js";

guardAgainstDoubleTaps((after) => after === "move" && showHint(say("secondTapIgnored")));
onDrawing(paintPending);
startPad();
document.body.removeAttribute("hx-disable");

// htmx has read its settings by then.
on("DOMContentLoaded", () => {
  followTheCampaign();
  outbox.start(send);
});
