// Plays moves without leaving the page, and notices when the game has moved on.

import { tellOutcome } from "./dock.js";
import { markBoard } from "./pointing.js";
import { inOrderPicked } from "./picks.js";
import { addSketch, prepareSketchpads } from "./sketchpad.js";

const SOONEST = 1500, LATEST = 20000, BEAT = 1100, TYPING = 4000, PATIENCE = 90000;
const game = () => document.getElementById("game");
const asSent = new WeakMap();
let pause = SOONEST, timer, busy = false;

// What the server sent for a part of the page, less what differs each time.
const essence = (part) => part.outerHTML.replace(/name="(form_token|seen)" value="[^"]*"/g, "");

function prepare() {
  for (const part of document.querySelectorAll("[data-keep]")) {
    if (asSent.has(part)) continue;
    asSent.set(part, essence(part));
    if ("reveal" in part.dataset) playReveal(part);
  }
  prepareSketchpads();
  markBoard();
}

function seenBefore(reveal) {
  try {
    const seen = localStorage.getItem(game().dataset.address) === reveal.id;
    localStorage.setItem(game().dataset.address, reveal.id);
    return seen;
  } catch {
    // The browser keeps nothing for this site.
    return false;
  }
}

// Once. After that it is folded, so that what is asked next comes first.
function playReveal(reveal) {
  reveal.open = !seenBefore(reveal);
  if (!reveal.open || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const held = [...reveal.querySelectorAll("li")].slice(1);
  const skip = reveal.querySelector("button");
  const next = () => {
    held.shift()?.classList.remove("held");
    skip.hidden = !held.length;
    if (held.length) setTimeout(next, BEAT);
  };
  for (const line of held) line.classList.add("held");
  skip.hidden = !held.length;
  skip.onclick = () => { while (held.length) next(); };
  setTimeout(next, BEAT);
}

function inSight(part) {
  const box = part?.isConnected && part.checkVisibility?.() !== false && part.getBoundingClientRect();
  return Boolean(box) && box.top < innerHeight && box.bottom > 0;
}

// After a move: its answer, or else what is asked next, unless the dock already shows that.
function lookAtOutcome() {
  const told = document.querySelector(".reveal:has(.held), #answer"), next = document.querySelector(".desk > .letter, .question");
  if (told) told.scrollIntoView({ block: "nearest" });
  else if (game().matches(".asks-first") || (document.getElementById("dock")?.hidden !== false && !inSight(next))) next?.scrollIntoView({ block: "nearest" });
}

// A form that has not changed is kept, with whatever has been typed or drawn in it.
function show(page, sentForm) {
  const old = game(), fresh = page.getElementById("game"), focused = document.activeElement;
  const caret = [focused.selectionStart, focused.selectionEnd];
  const boardTop = () => document.getElementById("board")?.getBoundingClientRect().top;
  const stood = inSight(document.getElementById("board")) ? boardTop() : null;
  sentForm?.reset();
  for (const part of fresh.querySelectorAll("[data-keep]")) {
    const kept = document.getElementById(part.id);
    const spent = kept?.matches(".offer") && kept.contains(sentForm ?? null);
    if (kept && !spent && asSent.get(kept) === essence(part)) part.replaceWith(kept);
  }
  for (const { id } of old.querySelectorAll("details[id][open]:not(.offer, .reveal)")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  for (const input of fresh.querySelectorAll('[name="seen"]')) input.value = fresh.dataset.version;
  old.replaceWith(fresh);
  for (const said of document.querySelectorAll(".problem, .notice")) said.remove();
  document.title = page.title;
  const again = focused.isConnected ? focused : document.getElementById(focused.id);
  (again ?? fresh.querySelector(".question h2"))?.focus({ preventScroll: true });
  if (again && caret[0] != null) again.setSelectionRange(...caret);
  // The board stays under the finger, whatever comes or goes above it.
  if (stood !== null && !again?.matches("input, textarea")) scrollBy(0, (boardTop() ?? stood) - stood);
  prepare();
}

function announce(opening) {
  const parts = [opening, game().querySelector("#answer, .story li")?.innerText, document.getElementById("standing").innerText];
  document.getElementById("announcer").textContent = parts.filter(Boolean).join(" ");
}

function complain(text, form) {
  for (const said of document.querySelectorAll(".problem")) said.remove();
  const problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent: text });
  if (inSight(form) && document.getElementById("dock")?.hidden !== false) {
    form.append(problem);
    problem.scrollIntoView({ block: "nearest" });
  } else {
    problem.classList.add("toast");
    document.body.append(problem);
  }
}

// A toast lies over the board, so it goes as soon as the player tries something else.
addEventListener("click", () => document.querySelector(".toast")?.remove());

const parse = async (answer) => new DOMParser().parseFromString(await answer.text(), "text/html");

async function send(form, submitter) {
  const body = new FormData(form, submitter);
  inOrderPicked(form, body);
  await addSketch(form, body);
  const multipart = form.enctype === "multipart/form-data";
  const answer = await fetch(form.action, { method: "POST", body: multipart ? body : new URLSearchParams(body), signal: AbortSignal.timeout(PATIENCE) });
  const page = await parse(answer), fresh = page.getElementById("game");
  if (answer.ok && fresh?.dataset.address !== game().dataset.address) return location.assign(answer.url);
  if (answer.ok) {
    const moved = form.id !== "say" && fresh.dataset.version !== game().dataset.version;
    if (moved) tellOutcome(fresh.querySelector(".reveal") ? "" : fresh.querySelector(".story li:not(.new) .told")?.textContent.trim().replace(/\s+/g, " "));
    show(page, form);
    if (form.id !== "say") lookAtOutcome();
    return announce();
  }
  if (fresh && fresh.dataset.version !== game().dataset.version) show(await parse(await fetch(game().dataset.address)));
  complain(page.querySelector(".problem, #reason")?.textContent ?? game().dataset.offline, form);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-command]")) return;
  event.preventDefault();
  if (busy) return;
  game().ariaBusy = busy = true;
  try {
    await send(form, event.submitter);
  } catch {
    complain(game().dataset.offline, form);
  }
  game().ariaBusy = busy = false;
  watch(SOONEST);
});

let pressing = false, typedAt = -TYPING;
addEventListener("input", ({ timeStamp }) => { typedAt = timeStamp; });
addEventListener("submit", () => { typedAt = -TYPING; });
addEventListener("pointerdown", () => { pressing = true; }, true);
for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => { pressing = false; }, true);

async function look() {
  const shown = game(), { address, version } = shown.dataset;
  const latest = await (await fetch(`${address}/version`, { signal: AbortSignal.timeout(PATIENCE) })).json();
  if (String(latest.version) === version) return false;
  const page = await parse(await fetch(address));
  // Never under a finger or in the middle of a word, nor over the answer to a move that was sent meanwhile.
  const occupied = busy || pressing || performance.now() - typedAt < TYPING;
  if (!occupied && game() === shown && page.getElementById("game")) {
    show(page);
    announce(shown.dataset.movedOn);
  }
  return true;
}

// Often after a move, since bots answer at once; then less and less. A hidden tab only keeps its title true.
function watch(after) {
  pause = after;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const moved = await look().catch(() => false);
    watch(document.hidden ? 6 * LATEST : moved ? SOONEST : Math.min(LATEST, Math.max(SOONEST, pause * 1.3)));
  }, after);
}

document.addEventListener("visibilitychange", () => document.hidden || watch(0));
prepare();
watch(SOONEST);
