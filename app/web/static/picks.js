// Lists of picks. A tick box knows neither the order in which things were picked, nor that one was picked twice.

import { nameOf } from "./marks.js";

const picked = new WeakMap();

export const orderIn = (group) => picked.get(group) ?? [...group.querySelectorAll(":checked")];

function note(group, order) {
  picked.set(group, order);
  for (const more of group.querySelectorAll("[data-one-more]")) more.remove();
  for (const box of group.querySelectorAll("input")) {
    const label = box.closest("label"), times = order.filter((each) => each === box).length;
    const repeats = "repeats" in group.dataset;
    if (times > 1) label.dataset.order = `×${times}`;
    else if (times && !repeats && order.length > 1) label.dataset.order = order.indexOf(box) + 1;
    else delete label.dataset.order;
    if (times && repeats) label.after(oneMore(group, box));
  }
}

function oneMore(group, box) {
  const name = `${group.dataset.again} ${nameOf(box)}`;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "quiet small", textContent: "+1", ariaLabel: `+1: ${name}` });
  button.dataset.oneMore = "";
  button.onclick = () => {
    note(group, [...orderIn(group), box]);
    box.closest("label").nextElementSibling.focus();
  };
  return button;
}

document.addEventListener("change", ({ target: box }) => {
  if (!box.matches('.picks [type="checkbox"]')) return;
  const group = box.closest(".picks"), others = orderIn(group).filter((each) => each !== box);
  note(group, box.checked ? [...others, box] : others);
}, true);
document.addEventListener("reset", ({ target: form }) => {
  for (const group of form.querySelectorAll(".picks")) {
    note(group, []);
    picked.delete(group);
  }
});

export function inOrderPicked(form, body) {
  for (const group of form.querySelectorAll(".picks")) {
    const first = group.querySelector('[type="checkbox"]');
    if (!first) continue;
    body.delete(first.name);
    for (const box of orderIn(group)) body.append(box.name, box.value);
  }
}
