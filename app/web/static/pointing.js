// Makes the board playable. It knows only the marks `data-choice`, `data-field` and `data-point`, and the forms of the offers.

const SVG = "http://www.w3.org/2000/svg";
const board = () => document.querySelector("#board > svg");
const offers = () => [...document.querySelectorAll(".question form[data-label]")];
let chosen = null;

// The offer that the player has turned to has the first claim on a click.
document.addEventListener("click", ({ target }) => {
  const offer = target.closest(".question .offer");
  if (!offer) return;
  chosen = target.closest("summary") && offer.open ? null : offer.querySelector("form[data-label]");
  setTimeout(markBoard);
}, true);
document.addEventListener("change", () => markBoard());

function picksFor(mark, forms) {
  const { choice, field } = mark.dataset;
  const fits = (pick) => pick.value === choice && (!field || pick.name === `arg.${field}`);
  return forms.flatMap((form) => requiredFirst([...form.querySelectorAll(".picks [name]")].filter(fits)));
}
const isRequired = (input) => input.required || input.closest("[data-required]") !== null;
const requiredFirst = (inputs) => (inputs.some(isRequired) ? inputs.filter(isRequired) : inputs);
const pointsIn = (forms) => requiredFirst(forms.flatMap((form) => [...form.querySelectorAll("input[data-point]")]));
const inHand = () => (chosen?.isConnected ? [chosen] : []);

function ring(mark, kind) {
  const { x, y, width, height } = mark.getBBox();
  const shape = document.createElementNS(SVG, "rect");
  const { a, b, c, d, e, f } = board().getScreenCTM().inverse().multiply(mark.getScreenCTM());
  const inset = Math.min(width, height) * 0.02;
  const attributes = { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset, rx: inset * 6 };
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.setAttribute("transform", `matrix(${[a, b, c, d, e, f]})`);
  shape.setAttribute("class", `ring ${kind}`);
  return shape;
}

export function markBoard() {
  if (!board()) return;
  for (const old of board().querySelectorAll(".ring")) old.remove();
  const marks = [...board().querySelectorAll("[data-choice]")];
  const own = marks.some((mark) => picksFor(mark, inHand()).length) || pointsIn(inHand()).length;
  const open = offers().filter((form) => form.closest("details").open);
  const ringed = own ? inHand() : marks.some((mark) => picksFor(mark, open).length) ? open : offers();
  const rings = marks.flatMap((mark) => {
    mark.classList.toggle("pointable", picksFor(mark, offers()).length > 0);
    const picks = picksFor(mark, ringed);
    return picks.length ? [ring(mark, "halo"), ring(mark, picks.some((pick) => pick.checked) ? "picked" : "")] : [];
  });
  board().append(...rings);
  const anywhere = pointsIn(offers()).length > 0 && board().querySelector("[data-point]") !== null;
  board().classList.toggle("pointable-area", anywhere);
  const hint = document.getElementById("pointing");
  hint.hidden = !anywhere && !rings.length;
  hint.textContent = anywhere ? hint.dataset.pointHint : hint.dataset.choiceHint;
}

function pointAt({ clientX, clientY }) {
  for (const area of board().querySelectorAll("[data-point]")) {
    const box = area.getBBox();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(area.getScreenCTM().inverse());
    const across = (x - box.x) / box.width, down = (y - box.y) / box.height;
    const [left, top, right, bottom] = area.dataset.point.split(" ").map(Number);
    if (across < 0 || across > 1 || down < 0 || down > 1) continue;
    return [left + across * (right - left), top + down * (bottom - top)].map((each) => +each.toFixed(2)).join(" ");
  }
  return null;
}

// A click plays at once if it leaves nothing to be said, and otherwise fills in its part of the form.
function use(input, point) {
  const { form } = input;
  if (input.type === "submit") return form.requestSubmit(input);
  const others = [...form.querySelectorAll("[required], [data-required], .phrases")].filter((each) => !each.contains(input) && each.name !== input.name);
  const essential = isRequired(input) || form.querySelector('[name^="arg."]').name === input.name;
  const whole = essential && !others.length && input.type !== "checkbox";
  if (input.type === "text") input.value = point;
  else input.checked = input.type === "radio" || !input.checked;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  if (whole) return form.requestSubmit();
  chosen = form;
  form.closest("details").open = true;
  markBoard();
  if (input.type === "text") pin(point);
  offerToSend(form);
}

function pin(point) {
  const area = board().querySelector("[data-point]"), box = area.getBBox();
  const [left, top, right, bottom] = area.dataset.point.split(" ").map(Number), [x, y] = point.split(" ").map(Number);
  const spot = new DOMPoint(box.x + (x - left) / (right - left) * box.width, box.y + (y - top) / (bottom - top) * box.height);
  const { x: cx, y: cy } = spot.matrixTransform(board().getScreenCTM().inverse().multiply(area.getScreenCTM()));
  const circle = document.createElementNS(SVG, "circle");
  for (const [name, value] of Object.entries({ cx, cy, r: box.width / 50, class: "ring picked" })) circle.setAttribute(name, value);
  board().append(circle);
}

// On a phone the form is a screen away, so its button comes to the board.
function offerToSend(form) {
  const own = form.querySelector("p > button").getBoundingClientRect();
  if (own.top > 0 && own.bottom < innerHeight) return;
  const bar = Object.assign(document.createElement("div"), { className: "board-menu toast" });
  bar.append(button(form.dataset.label, "", () => (form.checkValidity() ? form.requestSubmit() : form.reportValidity())));
  document.getElementById("game").append(bar);
}

function button(textContent, className, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent, className, onclick });
}

function ask(inputs, point, event) {
  const felt = document.querySelector(".felt"), menu = Object.assign(document.createElement("div"), { className: "board-menu" });
  for (const input of inputs) {
    const rivals = inputs.filter((each) => each.form === input.form && each.name !== input.name).length;
    const field = rivals ? ` (${input.closest("fieldset, label.field").firstElementChild.firstChild.textContent.trim()})` : "";
    const what = input.type === "text" ? point : (input.closest("label") ?? input).textContent.trim().replace(/\s+/g, " ");
    menu.append(button(`${input.form.dataset.label}${field}: ${what}`, "quiet", () => use(input, point)));
  }
  felt.append(menu);
  const room = felt.getBoundingClientRect();
  menu.style.left = `${Math.max(0, Math.min(event.clientX - room.left, room.width - menu.offsetWidth))}px`;
  menu.style.top = `${event.clientY - room.top + 8}px`;
  menu.firstChild.focus();
}

const menus = () => [...document.querySelectorAll(".board-menu")];
document.addEventListener("keydown", ({ key }) => key === "Escape" && menus().forEach((menu) => menu.remove()));
document.addEventListener("click", (event) => {
  const asking = document.querySelector(".board-menu:not(.toast)");
  for (const menu of menus()) menu.remove();
  if (asking || !event.target.closest("#board") || document.getElementById("game").ariaBusy === "true") return;
  // A pawn may stand over the tile that is meant.
  const under = document.elementsFromPoint(event.clientX, event.clientY).map((each) => each.closest("#board [data-choice]"));
  const point = pointAt(event);
  const claims = (forms) => {
    const picks = under.filter(Boolean).map((mark) => picksFor(mark, forms)).find((found) => found.length);
    return picks ?? (point ? pointsIn(forms) : []);
  };
  const inputs = claims(inHand()).length ? claims(inHand()) : claims(offers());
  if (inputs.length === 1) use(inputs[0], point);
  else if (inputs.length) ask(inputs, point, event);
}, true);
