// What the board's marks (`data-choice`, `data-field`, `data-point`) stand for in the forms of the offers.

export const board = () => document.querySelector("#board > svg");
export const offers = () => [...document.querySelectorAll(".question form[data-label]")];
export const marks = () => [...document.querySelectorAll("#board [data-choice]")];

export const isRequired = (input) => input.required || input.closest("[data-required]") !== null;
const requiredFirst = (inputs) => (inputs.some(isRequired) ? inputs.filter(isRequired) : inputs);

export function picksFor(mark, forms) {
  const { choice, field } = mark.dataset, names = field?.split(" ").map((name) => `arg.${name}`);
  // Where card 45 must be played as 45a or 45b, its mark stands for those.
  const lettered = ({ value }) => /^\d+[a-z]+$/.test(value) && value.replace(/\D+/, "") === choice;
  return forms.flatMap((form) => {
    const picks = [...form.querySelectorAll(".picks [name]")].filter((pick) => names?.includes(pick.name) ?? true);
    const exact = picks.filter((pick) => pick.value === choice);
    return requiredFirst(exact.length ? exact : picks.filter(lettered));
  });
}

export function pointsIn(forms) {
  if (!board()?.querySelector("[data-point]")) return [];
  return requiredFirst(forms.flatMap((form) => [...form.querySelectorAll("input[data-point]")]));
}

export const pointsAtBoard = (form) => pointsIn([form]).length > 0 || marks().some((mark) => picksFor(mark, [form]).length);

export function pointAt({ clientX, clientY }) {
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

export const nameOf = (pick) => pick.closest("label").querySelector("b").textContent;
export const wordsOf = (pick) => [...(pick.closest("label") ?? pick).querySelectorAll("b, small")].map((part) => part.textContent).join(" · ");
export const labelOf = (input) => input.closest("fieldset, label.field").firstElementChild.firstChild.textContent.trim();

export function button(textContent, className, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent, className, onclick });
}
