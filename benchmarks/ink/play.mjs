// Plays story.ink as `play` in __init__.py plays the pack, and prints the same three figures.
import fs from "node:fs";
import { Compiler, Story } from "inkjs/full";

const compiled = new Compiler(fs.readFileSync("story.ink", "utf8")).Compile().ToJson();

function play(choices) {
  const story = new Story(compiled);
  story.ContinueMaximally();
  const opening = story.state.toJson();
  let [saved, seed, milliseconds, gold, words] = [opening, 1, 0, 0, 0];
  for (let made = 0; made < choices; made++) {
    seed = (seed * 48271) % 2147483647;
    const began = performance.now();
    story.state.LoadJson(saved);
    const labels = story.currentChoices.map((choice) => choice.text);
    story.ChooseChoiceIndex(seed % labels.length);
    const text = story.ContinueMaximally();
    saved = story.state.toJson();
    milliseconds += performance.now() - began;
    gold += story.variablesState.gold;
    words += [...labels, text].join(" ").trim().split(/\s+/).length;
    if (!story.currentChoices.length) saved = opening;
  }
  return [milliseconds / 1000 / choices, gold, words];
}

const choices = Number(process.argv[2]);
play(choices); // lets the JIT warm up
console.log(JSON.stringify(play(choices)));
