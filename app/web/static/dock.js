// While the board is in sight and the question's controls are not, a bar at the foot of the screen stands in for them.

import { board, button, labelOf, nameOf, pointsAtBoard, wordsOf } from "./marks.js";
import { orderIn } from "./picks.js";

const FEW = 6;
const dock = () => document.getElementById("dock");
const asked = () => document.querySelector(".question.asked");
let outcome = "";

// What the player's last move led to. It is kept here, since the story goes on and is a screen away.
export function tellOutcome(text) {
  outcome = text;
}

function paragraph(text, className = "") {
  return text ? [Object.assign(document.createElement("p"), { textContent: text, className, tabIndex: 0 })] : [];
}

function row(buttons) {
  const made = Object.assign(document.createElement("div"), { className: "row" });
  made.append(...buttons);
  return made;
}

function goTo(form) {
  const offer = form.closest("details");
  offer.open = true;
  offer.scrollIntoView({ block: offer.offsetHeight < innerHeight * 0.6 ? "center" : "start" });
  (form.querySelector('.one-line > [type="text"]') ?? offer.querySelector("summary")).focus({ preventScroll: true });
}

const fewButtons = (form) => {
  const picks = [...form.querySelectorAll("button[name]")];
  return picks.length <= FEW ? picks : [];
};

const undoing = () => [...document.querySelectorAll("#undo form")].map((form) => button(form.querySelector("button").textContent, "link", () => form.requestSubmit()));

function everyOffer(take) {
  const buttons = [...asked().querySelector(".offers")?.children ?? []].map((offer) => {
    const form = offer.querySelector("form[data-label]"), own = offer.querySelector("button");
    if (!form) return button(own.textContent, own.className, () => offer.requestSubmit());
    return button(`${form.dataset.label}…`, "quiet", () => (pointsAtBoard(form) || fewButtons(form).length ? take(form) : goTo(form)));
  });
  const others = [...document.querySelectorAll(".question.letter:not(.asked) h2")];
  const links = others.map((title) => button(`${title.textContent} ↓`, "link", () => title.parentElement.scrollIntoView()));
  return [...paragraph(outcome, "faint"), ...paragraph(asked().querySelector(".prompt")?.textContent), row([...buttons, ...undoing(), ...links])];
}

function onlyOutcome(take) {
  return outcome ? [...paragraph(outcome), row([button(dock().dataset.close, "quiet", () => { outcome = ""; take(null); }), ...undoing()])] : [];
}

function soFar(form) {
  const picks = [...form.querySelectorAll(".picks")].map((group) => orderIn(group).filter((pick) => pick.value)).filter((each) => each.length);
  const points = [...form.querySelectorAll("input[data-point]")].filter((input) => input.value);
  return [
    ...picks.map((each) => `${labelOf(each[0])}: ${each.map((pick) => nameOf(pick)).join(", ")}`),
    ...points.map((input) => `${labelOf(input)}: ${input.value}`),
  ].join(" · ");
}

function oneOffer(form, take) {
  const { back, whole } = dock().dataset, send = form.querySelector("[data-send]");
  const sending = () => (form.checkValidity() ? form.requestSubmit() : (goTo(form), form.reportValidity()));
  return [
    ...paragraph(form.closest("details").querySelector("p").textContent, "faint"),
    ...paragraph(soFar(form)),
    row([
      ...(send ? [button(send.textContent, "", sending)] : fewButtons(form).map((pick) => button(wordsOf(pick), "quiet", () => form.requestSubmit(pick)))),
      button(whole, "link", () => goTo(form)),
      button(back, "link", () => take(null)),
    ]),
  ];
}

function place() {
  if (!dock()) return;
  const table = board().getBoundingClientRect(), controls = (asked()?.querySelector(".offers") ?? document.getElementById("story")).getBoundingClientRect();
  // Beside the board, the dock would cover the very question that it stands in for.
  const { top } = asked() && controls.left > table.right ? asked().getBoundingClientRect() : controls;
  const atHand = !dock().firstChild || (top < innerHeight - 100 && controls.bottom > 50);
  dock().hidden = atHand || table.bottom < innerHeight / 4 || table.top > innerHeight * 0.6;
}

export function fillDock(inHand, take) {
  if (!dock()) return;
  const focused = dock().contains(document.activeElement);
  dock().replaceChildren(...(inHand ? oneOffer(inHand, take) : asked() ? everyOffer(take) : onlyOutcome(take)));
  place();
  if (focused) dock().querySelector("button")?.focus({ preventScroll: true });
}

for (const name of ["scroll", "resize"]) addEventListener(name, place, { passive: true });
