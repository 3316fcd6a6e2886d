// Which frames are shown, and that every decoded picture is freed. These tests need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";

import { Page } from "../../chapter3lib/live/browser/page.js";
import { Painter } from "../../chapter3lib/live/browser/painter.js";

/** A painter, three frames, and a decoder that finishes each picture when it is told to. */
function open() {
  const [bitmaps, shown] = [[], []];
  globalThis.createImageBitmap = (picture) =>
    new Promise((resolve) => {
      const bitmap = { picture, closed: false, finish: () => resolve(bitmap) };
      bitmap.close = () => Object.assign(bitmap, { closed: true });
      bitmaps.push(bitmap);
    });
  const show = (_frame, image) => shown.push(image?.closed ? "closed" : image?.picture);
  const painter = new Painter(new Page(), show, () => {});
  const frames = ["a", "b", "c"].map((picture) => ({ picture }));
  const finish = (index) => settled(bitmaps[index].finish());
  return { painter, frames, bitmaps, shown, finish };
}

test("a prepared frame is shown at once, and an older one that comes late never is", async () => {
  const { painter, frames, bitmaps, shown, finish } = open();
  painter.prepare([frames[1]]);
  await finish(0);
  painter.paint(frames[0], "a");
  assert.ok(painter.busy);
  painter.paint(frames[1], "b");
  assert.deepEqual([shown, painter.busy], [["b"], false]);
  await finish(1);
  assert.deepEqual([shown, painter.shown.key], [["b"], "b"]);
  assert.ok(bitmaps.every(({ closed }) => closed));
});

test("a frame that is being decoded is neither decoded again nor freed too soon", async () => {
  const { painter, frames, bitmaps, shown, finish } = open();
  painter.prepare(frames.slice(0, 2));
  painter.paint(frames[0], "a");
  painter.prepare([frames[2]]);
  for (const index of [0, 1, 2]) await finish(index);
  assert.deepEqual(shown, ["a"]);
  const closed = bitmaps.map((bitmap) => bitmap.closed);
  assert.deepEqual(closed, [true, true, false]);
});

test("a failure leaves the last good picture, or else shows its own empty axes", async () => {
  const { painter, frames, shown, finish } = open();
  painter.paint({ ...frames[0], failed: true }, "a");
  await finish(0);
  painter.paint({ ...frames[1], failed: true }, "b");
  assert.deepEqual(shown, ["a", undefined]);
});
