// What the browser asks the kernel for, and when. These tests need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LOST } from "../../chapter3lib/live/browser/flight.js";
import { Page } from "../../chapter3lib/live/browser/page.js";
import { DWELL } from "../../chapter3lib/live/browser/scheduler.js";
import { STORE_BYTES, Store } from "../../chapter3lib/live/browser/store.js";
import { Panel, slider, World } from "./simulation.js";

const LONG = 20_000;

/** Two sliders of 121 stops, at their middles, as in the γ panel. */
function open(network) {
  const world = new World(network);
  return { world, panel: new Panel(world, [slider(121), slider(121)], [60, 60]) };
}

/** The values from one to another. The first is left out. */
function path(from, to, step = 1) {
  const direction = Math.sign(to - from);
  const length = Math.floor(Math.abs(to - from) / step);
  return Array.from({ length }, (_, i) => from + direction * step * (i + 1));
}

/** The benchmark's drag: three seconds, to and fro over the middle 80%. */
const TO_AND_FRO = [...path(60, 12), ...path(12, 108), ...path(108, 72)];

test("a panel that is scrolled past, or is in a hidden tab, asks for nothing", () => {
  const { world, panel } = open();
  world.wait(DWELL - 1);
  panel.act((scheduler) => scheduler.setInView(false));
  world.wait(LONG);
  panel.hidden = true;
  panel.act((scheduler) => scheduler.setInView(true));
  world.wait(LONG);
  assert.deepEqual(panel.asked, []);
});

test("an untouched panel draws some stops, each once, and then stops", () => {
  const { world, panel } = open();
  world.wait(6000);
  const states = panel.askedFor("ahead").map(({ values }) => String(values));
  assert.deepEqual(states.slice(0, 4), ["61,60", "59,60", "60,61", "60,59"]);
  assert.ok(["0,60", "120,60", "60,0", "60,120"].every((end) => states.includes(end)));
  assert.equal(states.length, 2 * (120 / 2 + 100 / 4 + 1));
  assert.equal(new Set(states).size, states.length);
  world.wait(LONG);
  assert.equal(panel.asked.length, states.length);
});

test("a short slider has every second stop drawn, and a long one fewer far from its knob", () => {
  const world = new World();
  const panel = new Panel(world, [slider(81), slider(201)], [0, 0]);
  world.wait(LONG);
  const drawn = (index, from, to) =>
    panel.asked.filter(({ values }) => from < values[index] && values[index] <= to).length;
  assert.equal(drawn(0, 4, 80), 76 / 2);
  assert.deepEqual([drawn(1, 0, 40), drawn(1, 50, 90), drawn(1, 160, 200)], [30, 20, 10]);
});

test("a panel that asks for its code to be mended draws nothing until it is reached for", () => {
  const { world, panel } = open();
  panel.receive(panel.frame([60, 60], { exact: true, needsMending: true }));
  world.wait(LONG);
  assert.deepEqual(panel.asked, []);
  panel.act((scheduler) => {
    scheduler.favoured = 0;
  });
  assert.deepEqual(panel.asked[0].values, [61, 60]);
});

test("during a drag, frames are drawn and decoded only just in front of the hand", () => {
  const { world, panel } = open();
  world.wait(8000);
  const before = panel.asked.length;
  panel.drag(0, path(60, 50));
  const places = panel.asked.slice(before).map(({ values }) => values[0]);
  assert.ok(places.length > 0 && places.every((place) => 15 < place && place < 60), `${places}`);
  const next = panel.scheduler.likeliest(3).map(({ values }) => values[0]);
  assert.deepEqual(next, [49, 48, 47]);
});

test("the slider under the pointer is drawn at once and in full, coarse stops first", () => {
  const { world, panel } = open();
  panel.act((scheduler) => {
    scheduler.favoured = 1;
  });
  assert.deepEqual(panel.asked[0].values, [60, 61]);
  world.wait(LONG);
  const places = panel.asked.filter(({ values }) => values[0] === 60).map((r) => r.values[1]);
  assert.equal(places.length, 120);
  assert.ok(places.indexOf(0) < places.indexOf(71));
});

for (const trip of [0, 100]) {
  for (const index of [0, 1]) {
    test(`the first drag of slider ${index} keeps up, with a round trip of ${trip} ms`, () => {
      const { world, panel } = open({ trip, cost: 28 });
      world.wait(8000);
      const rate = panel.drag(index, TO_AND_FRO);
      assert.ok(rate >= 54, `${rate} pictures a second`);
    });
  }

  test(`with nothing kept, a drag gets the kernel's own rate, at ${trip} ms`, () => {
    const { world, panel } = open({ trip });
    panel.act((scheduler) => scheduler.edit({ grip: 0, to: [0.5, 0.5] }));
    world.wait(2 * trip + 120);
    const rate = panel.drag(0, path(60, 0));
    const kernelRate = (1000 - trip) / world.cost;
    assert.ok(rate >= 0.9 * kernelRate, `${rate} pictures a second`);
  });
}

test("a quick drag is shown the kept frames that it passes, and never goes backwards", () => {
  const { world, panel } = open({ trip: 100 });
  world.wait(8000);
  assert.ok(panel.drag(0, path(60, 120, 5)) >= 60);
  const shown = panel.painted.map(({ values }) => values[0]);
  const ascending = shown.toSorted((a, b) => a - b);
  assert.deepEqual(shown, ascending);
});

test("a hand that stops between kept frames soon gets its own, and then the exact one", () => {
  const { world, panel } = open({ trip: 100 });
  world.wait(8000);
  panel.drag(1, path(60, 67));
  world.wait(220);
  assert.deepEqual(panel.painted.at(-1).values, [60, 67]);
  assert.deepEqual(panel.askedFor("rest"), []);
  panel.act((scheduler) => scheduler.hand.letGo());
  world.wait(300);
  assert.ok(panel.painted.at(-1).exact && panel.scheduler.settled);
  assert.equal(panel.askedFor("rest").length, 1);
});

test("a late draft does not replace a kept frame that was painted after it was asked for", () => {
  const { world, panel } = open({ trip: 100 });
  panel.move(0, 10);
  panel.move(0, 60);
  world.wait(LONG);
  assert.ok(panel.painted.every(({ values }) => values[0] === 60));
});

test("a point's newest place wins, every click counts, and Copy code waits for them", () => {
  const { world, panel } = open({ cost: 200 });
  const moves = [0.1, 0.2, 0.3].map((x) => ({ grip: 0, to: [x, 0] }));
  const clicks = [0.4, 0.5].map((x) => ({ to: [x, 0], label: 0 }));
  for (const edit of [...moves, ...clicks]) panel.act((scheduler) => scheduler.edit(edit));
  panel.act((scheduler) => scheduler.errand("script"));
  world.wait(LONG);
  const first = panel.asked.slice(0, 5).map(({ edit, kind }) => edit ?? kind);
  assert.deepEqual(first, [moves[0], moves[2], ...clicks, "script"]);
});

test("an edit of the points outdates every kept frame", () => {
  const { world, panel } = open();
  world.wait(LONG);
  panel.act((scheduler) => scheduler.edit({ grip: 0 }));
  panel.move(0, 61);
  assert.equal(panel.painted.length, 1);
  world.wait(LONG);
  assert.ok([...world.page.kept.values()].every(({ epoch }) => epoch === 1));
});

test("a change from Python overrules the requests on their way", () => {
  const { world, panel } = open({ trip: 100 });
  panel.move(0, 10);
  panel.turn = 1;
  panel.receive(panel.frame([5, 5], { exact: true }));
  world.wait(200);
  assert.deepEqual(panel.scheduler.values, [5, 5]);
  assert.deepEqual(panel.painted.at(-1).values, [5, 5]);
  assert.ok(panel.scheduler.settled);
});

test("a lost answer is not waited for for ever", () => {
  const { world, panel } = open();
  panel.answer = (frame, { kind }) => (kind === "hand" ? null : frame);
  panel.move(0, 10);
  world.wait(LOST - 1);
  assert.equal(panel.scheduler.silence, LOST - 1);
  world.wait(500);
  assert.ok(panel.painted.at(-1).exact && panel.scheduler.settled);
});

test("a state that fails is asked for once, and is not kept", () => {
  const { world, panel } = open();
  panel.answer = (frame) => ({ ...frame, failed: true });
  panel.move(0, 10);
  world.wait(LONG);
  assert.equal(panel.asked.filter(({ values }) => String(values) === "10,60").length, 1);
  assert.equal(world.page.kept.size, 1);
});

for (const [pace, most] of Object.entries({ slow: 3, "too slow": 2 })) {
  test(`frames that are ${pace} end the drawing ahead`, () => {
    const { world, panel } = open({ cost: 200 });
    panel.answer = (frame) => ({ ...frame, pace });
    world.wait(LONG);
    assert.ok(panel.asked.length > 0 && panel.asked.length <= most);
  });
}

test("while a cell runs, the kernel is asked about once a second, and no frame is missed", () => {
  const { world, panel } = open();
  panel.answer = ({ id }) => ({ id, later: true });
  world.wait(DWELL + 5000);
  assert.ok(panel.asked.length <= 10);
  panel.answer = (frame) => frame;
  world.wait(LONG);
  const undisturbed = open();
  undisturbed.world.wait(LONG);
  assert.equal(world.page.kept.size, undisturbed.world.page.kept.size);
});

test("a panel draws nothing ahead while its neighbour is in use", () => {
  const { world, panel } = open();
  const neighbour = new Panel(world, [slider(121)], [0]);
  panel.drag(0, TO_AND_FRO);
  assert.deepEqual(neighbour.asked, []);
  world.wait(LONG);
  assert.ok(neighbour.asked.length > 0);
});

test("a full store drops its oldest frame, and a panel clears only its own", () => {
  const page = new Page();
  const ours = new Store(page, "ours ");
  const theirs = new Store(page, "theirs ");
  const frame = { picture: { size: STORE_BYTES / 2 }, grips: [] };
  theirs.put("old", frame);
  theirs.put("new", frame);
  ours.put("new", frame);
  ours.clear();
  assert.deepEqual([...page.kept.keys()], ["theirs new"]);
  assert.equal(page.bytes, STORE_BYTES / 2);
});

test("a place of another size gets one exact frame of that size", () => {
  const { world, panel } = open();
  panel.hidden = true;
  panel.act((scheduler) => scheduler.setLook({ scale: 0.875, narrow: false }));
  world.wait(LONG);
  const asked = panel.asked.map(({ kind, scale }) => [kind, scale]);
  assert.deepEqual(asked, [["rest", 0.875]]);
});

for (const [look, requests] of [
  [{ scale: 0.7, narrow: false }, 0],
  [{ scale: 1, narrow: true }, 1],
]) {
  test(`a copy follows one that looks like ${JSON.stringify(look)}, and they come to rest`, () => {
    const { world, panel } = open();
    panel.hidden = true;
    const theirs = panel.frame([3, 60], { id: "theirs", exact: true, look });
    panel.receive(theirs);
    world.wait(LONG);
    assert.deepEqual([panel.scheduler.values, panel.asked.length], [[3, 60], requests]);
    const shown = panel.painted.at(-1);
    panel.receive({ ...theirs, id: "theirs again" });
    world.wait(LONG);
    assert.equal(panel.painted.at(-1), shown);
    assert.equal(panel.asked.length, requests);
  });
}
