// Makes the board playable: a click on it picks a value, or a point, in the form of an offer.

import { fillDock } from "./dock.js";
import { board, button, isRequired, labelOf, offers, picksFor, pointAt, pointsAtBoard, pointsIn, wordsOf } from "./marks.js";
import { drawRings } from "./rings.js";

// The offer that the player has turned to has the first claim on a click.
let chosen = null;
const inHand = () => (chosen?.isConnected ? chosen : null);

export function markBoard() {
  if (!board()) return;
  drawRings(inHand() && pointsAtBoard(chosen) ? chosen : null);
  fillDock(inHand(), take);
}

function take(form) {
  // What was half picked is let go with its offer.
  if (!form) inHand()?.reset();
  chosen = form;
  markBoard();
}

document.addEventListener("click", ({ target }) => {
  const offer = target.closest(".question .offer");
  if (!offer) return;
  chosen = target.closest("summary") && offer.open ? null : offer.querySelector("form[data-label]");
  setTimeout(markBoard);
}, true);
document.addEventListener("change", markBoard);

// A click plays at once if it leaves nothing to be said, and otherwise fills in its part of the form.
function use(input, point) {
  const { form } = input;
  if (input.type === "submit") return form.requestSubmit(input);
  const others = [...form.querySelectorAll("[required], [data-required], .phrases")].filter((each) => !each.contains(input) && each.name !== input.name);
  const essential = isRequired(input) || form.querySelector('[name^="arg."]').name === input.name;
  if (input.type === "text") input.value = point;
  else input.checked = input.type === "radio" || !input.checked;
  chosen = form;
  const whole = essential && !others.length && input.type !== "checkbox";
  if (!whole) form.closest("details").open = true;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  if (whole) form.requestSubmit();
}

function ask(inputs, point, event) {
  const felt = document.querySelector(".felt"), menu = Object.assign(document.createElement("div"), { className: "board-menu" });
  for (const input of inputs) {
    const rivals = inputs.some((each) => each.form === input.form && each.name !== input.name);
    const choice = button(`${input.form.dataset.label}${rivals ? ` (${labelOf(input)})` : ""} `, "quiet", () => use(input, point));
    choice.append(Object.assign(document.createElement("small"), { textContent: input.type === "text" ? point : wordsOf(input) }));
    menu.append(choice);
  }
  felt.append(menu);
  const room = felt.getBoundingClientRect();
  const top = Math.max(0, Math.min(event.clientY + 8, innerHeight - menu.offsetHeight - 8));
  menu.style.left = `${Math.max(0, Math.min(event.clientX - room.left, room.width - menu.offsetWidth))}px`;
  menu.style.top = `${top - room.top}px`;
  menu.firstChild.focus({ preventScroll: true });
}

const menu = () => document.querySelector(".board-menu");
document.addEventListener("keydown", ({ key }) => key === "Escape" && menu()?.remove());
document.addEventListener("click", (event) => {
  if (menu()) return menu().remove();
  if (!event.target.closest("#board") || document.getElementById("game").ariaBusy === "true") return;
  // A pawn may stand over the tile that is meant, and a part of a card lies inside the card.
  const under = document.elementsFromPoint(event.clientX, event.clientY).map((each) => each.closest("#board [data-choice]")).filter(Boolean);
  const point = pointAt(event);
  const claims = (forms) => under.map((mark) => picksFor(mark, forms)).find((found) => found.length) ?? (point ? pointsIn(forms) : []);
  const own = inHand() ? claims([chosen]) : [], inputs = own.length ? own : claims(offers());
  // A click that misses the offer in hand must not play another by surprise.
  const astray = inHand() && pointsAtBoard(chosen) && !own.length;
  if (inputs.length === 1 && !astray) use(inputs[0], point);
  else if (inputs.length) ask(inputs, point, event);
}, true);
