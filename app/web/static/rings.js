// Draws, over the board, what may be picked and what has been.

import { board, marks, offers, picksFor, pointsIn } from "./marks.js";

const NEAR = 6, SMALL = 30;

function shape(name, over, attributes) {
  const drawn = document.createElementNS("http://www.w3.org/2000/svg", name);
  const { a, b, c, d, e, f } = board().getScreenCTM().inverse().multiply(over.getScreenCTM());
  for (const [key, value] of Object.entries({ ...attributes, transform: `matrix(${[a, b, c, d, e, f]})` })) drawn.setAttribute(key, value);
  return drawn;
}

function ring(mark, kind) {
  const { x, y, width, height } = mark.getBBox(), inset = Math.min(width, height) * 0.02;
  const fine = mark.getBoundingClientRect().height < SMALL ? "fine" : "";
  return shape("rect", mark, { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset, rx: inset * 6, class: `ring ${fine} ${kind}` });
}

function pin(point) {
  const area = board().querySelector("[data-point]"), box = area.getBBox();
  const [left, top, right, bottom] = area.dataset.point.split(" ").map(Number), [x, y] = point.split(" ").map(Number);
  const cx = box.x + (x - left) / (right - left) * box.width, cy = box.y + (y - top) / (bottom - top) * box.height;
  return Number.isFinite(cx + cy) ? [shape("circle", area, { cx, cy, r: box.width / 50, class: "ring picked" })] : [];
}

// A piece and its name tag are two marks, and one ring will do.
function isTagOf(mark, other) {
  if (mark === other || mark.dataset.choice !== other.dataset.choice) return false;
  const small = mark.getBoundingClientRect(), large = other.getBoundingClientRect();
  const touching = small.left < large.right + NEAR && large.left < small.right + NEAR && small.top < large.bottom + NEAR && large.top < small.bottom + NEAR;
  return touching && small.width * small.height < large.width * large.height;
}

// With no offer in hand, the open ones are ringed, or else all. But where any place will do, rings would only hide the pieces.
function toRing(inHand) {
  if (inHand) return [inHand];
  const open = offers().filter((form) => form.closest("details").open);
  if (marks().some((mark) => picksFor(mark, open).length)) return open;
  return pointsIn(offers()).length ? [] : offers();
}

export function drawRings(inHand) {
  for (const old of board().querySelectorAll(".ring")) old.remove();
  const forms = toRing(inHand), live = marks().filter((mark) => picksFor(mark, offers()).length);
  const ringed = live.filter((mark) => picksFor(mark, forms).length), points = pointsIn(inHand ? [inHand] : offers());
  const rings = ringed.filter((mark) => !ringed.some((other) => isTagOf(mark, other))).flatMap((mark) => {
    const picked = inHand && picksFor(mark, forms).some((pick) => pick.checked);
    return [ring(mark, "halo"), ring(mark, picked ? "picked" : "")];
  });
  board().append(...rings, ...points.filter((input) => input.value).flatMap((input) => pin(input.value)));
  for (const mark of live) mark.classList.add("pointable");
  board().classList.toggle("pointable-area", points.length > 0);
  const hint = document.getElementById("pointing"), { choiceHint, pointHint, bothHint } = hint.dataset;
  hint.hidden = !points.length && !live.length;
  hint.textContent = !points.length ? choiceHint : (inHand ? ringed : live).length ? bothHint : pointHint;
}
