import { save, sendAll } from "./saving.js";

const COMMENT_KEYS = "qwertyuiop";
const element = (id) => document.getElementById(id);
let questions, question, answer;
let shown = null; // what the server sent for this answer, once it is on the screen
let namesAreShown = false;

function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The server has already escaped whatever a student typed.
function fill(container, html) {
  container.innerHTML = html;
  return drawMathematics(container);
}

// One step at a time, so that a quick key never marks an answer that has not appeared.
let steps = Promise.resolve();
function queue(step) {
  steps = steps.then(step).catch((error) => console.warn(error));
}

function button(label, isPressed, step, key) {
  const hint = key === undefined ? "" : make("kbd", {}, key.toUpperCase());
  const made = make("button", { onclick: () => queue(step) }, hint, make("span", {}, label));
  made.setAttribute("aria-pressed", isPressed);
  return made;
}

// Buttons are drawn afresh, so put the keyboard back where it was.
function redraw(container, buttons) {
  const focused = [...container.children].indexOf(document.activeElement);
  container.replaceChildren(...buttons);
  buttons[focused]?.focus();
}

function pointsText() {
  const outOf = `of ${question.rubric.length}`;
  if (answer.setByHand !== null) return `${answer.setByHand} ${outOf}, set with --points`;
  if (answer.ticks) return `${answer.ticks.length} ${outOf}`;
  return answer.blank ? `0 ${outOf}` : "not marked";
}

function notice() {
  if (!shown) return "This answer could not be fetched. Is course.py mark still running?";
  const isFinished = questions.every((each) => each.answers.every((one) => !one.waiting));
  const notices = [
    shown.lacking && "This student's copy does not have this question.",
    !shown.lacking && !shown.html && "Nothing is written under this question.",
    answer.changed && "It has changed since you gave these marks. Enter confirms them.",
    isFinished && "Every answer is marked. Press Ctrl+C in the terminal to see what to import.",
  ];
  return notices.filter(Boolean).join(" ");
}

function drawMarks() {
  const tab = (each) => {
    const left = each.answers.filter((one) => one.waiting).length;
    const label = `${each.label}: ${left ? `${left} to mark` : "done"}`;
    return button(label, each === question, () => show(each, firstWaiting(each)));
  };
  const line = (text, place) =>
    button(text, Boolean(answer.ticks?.includes(place)), () => tick(place), `${place + 1}`);
  const comment = (text, place) =>
    button(text, answer.comments.includes(text), () => attach(text), COMMENT_KEYS[place]);
  redraw(element("questions"), questions.map(tab));
  redraw(element("rubric"), question.rubric.map(line));
  redraw(element("comments"), question.comments.map(comment));
  element("points").textContent = pointsText();
  element("notice").textContent = notice();
  element("note").disabled = !shown;
}

async function fetchAnswer() {
  const query = namesAreShown ? "?name=shown" : "";
  const reply = await fetch(`answer/${answer.handle}/${question.name}${query}`).catch(() => null);
  return reply?.ok ? reply.json() : null;
}

async function drawAnswer() {
  const place = `Answer ${question.answers.indexOf(answer) + 1} of ${question.answers.length}`;
  element("who").textContent = shown?.student ? `${place}: ${shown.student}` : place;
  element("words").textContent = shown?.words > 1 ? `${shown.words} words` : "";
  element("note").value = answer.note;
  const numbers = shown?.numbers ?? [];
  element("numbers").replaceChildren(
    ...numbers.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))),
  );
  const beside = (shown?.beside ?? []).map(([title, html]) => `<h3>${title}</h3>${html}`);
  await fill(element("answer"), shown?.html ?? "");
  await fill(element("beside"), beside.join(""));
  element("reading").scrollTop = 0;
}

async function show(nextQuestion, nextAnswer) {
  if (nextQuestion !== question) {
    await fill(element("asked"), nextQuestion.text);
    await fill(element("sample"), nextQuestion.sample);
  }
  [question, answer, shown] = [nextQuestion, nextAnswer, null];
  history.replaceState(null, "", `#${question.name}/${answer.handle}`);
  shown = await fetchAnswer();
  await drawAnswer();
  drawMarks();
  if (!shown) setTimeout(() => queue(() => shown || show(question, answer)), 1000);
}

function change(changes) {
  if (!shown) return;
  Object.assign(answer, changes);
  if ("ticks" in changes) {
    const waiting = !answer.ticks && !answer.blank;
    Object.assign(answer, { waiting, changed: false, setByHand: null });
  }
  const { comments, note } = answer;
  const ticks = answer.setByHand === null ? answer.ticks : null;
  // A comment alone does not confirm marks that were given to an earlier answer.
  const read = answer.changed ? "" : shown.fingerprint;
  save(answer.handle, question.name, { ticks, comments, note, answer: read });
  drawMarks();
}

const toggled = (list, item) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
const attach = (text) => change({ comments: toggled(answer.comments, text) });
const firstWaiting = (each) => each.answers.find((one) => one.waiting) ?? each.answers[0];

// Taking back the only tick leaves the answer unmarked. A zero is given on purpose.
function tick(place) {
  const ticks = toggled(answer.ticks ?? [], place);
  change({ ticks: ticks.length ? ticks : null });
}

function step(by) {
  const next = question.answers[question.answers.indexOf(answer) + by];
  return next && show(question, next);
}

function onward() {
  if (answer.changed) change({ ticks: answer.ticks });
  const place = question.answers.indexOf(answer);
  const around = [...question.answers.slice(place + 1), ...question.answers.slice(0, place)];
  const next = around.find((one) => one.waiting);
  if (next) return show(question, next);
  const other = questions.find((each) => each !== question && firstWaiting(each).waiting);
  return other && show(other, firstWaiting(other));
}

function settle(ticks) {
  if (!shown) return;
  change({ ticks });
  return onward();
}

function toggleNames() {
  namesAreShown = !namesAreShown;
  element("names").setAttribute("aria-pressed", namesAreShown);
  return show(question, answer);
}

function reuseNote() {
  const text = element("note").value.trim();
  if (!text) return;
  if (!question.comments.includes(text)) question.comments.push(text);
  element("note").value = "";
  change({ note: "", comments: [...new Set([...answer.comments, text])] });
}

const BUTTONS = {
  previous: () => step(-1),
  next: () => step(1),
  names: toggleNames,
  full: () => settle([...question.rubric.keys()]),
  zero: () => settle([]),
  onward,
};
const KEYS = {
  arrowleft: BUTTONS.previous,
  arrowright: BUTTONS.next,
  enter: onward,
  n: toggleNames,
  f: BUTTONS.full,
  0: BUTTONS.zero,
};

function stepFor(key) {
  if (Object.hasOwn(KEYS, key)) return KEYS[key];
  if (/^[1-9]$/.test(key)) return () => key <= question.rubric.length && tick(key - 1);
  if (key.length !== 1 || !COMMENT_KEYS.includes(key)) return null;
  return () => {
    const text = question.comments[COMMENT_KEYS.indexOf(key)];
    if (text) attach(text);
  };
}

function onKey(event) {
  const key = event.key.toLowerCase();
  // The browser's undo would reach into the comment box from anywhere on the page.
  if (key === "z" && event.target !== element("note")) event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target === element("note")) {
    if (key === "escape" || (key === "enter" && !event.shiftKey)) {
      event.preventDefault();
      if (key === "enter") queue(reuseNote);
      element("reading").focus();
    }
  } else if (key === "c") {
    event.preventDefault();
    element("note").focus();
  } else if (key === "enter" && event.target.matches("button, a")) {
    return; // it presses what has the focus
  } else if (stepFor(key)) {
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) queue(stepFor(key));
  }
}

async function start() {
  await sendAll(); // what was left unsent, before asking what the server has
  const overview = await (await fetch("class")).json();
  questions = overview.questions;
  document.title = element("title").textContent = overview.title;
  const [name, handle] = decodeURIComponent(location.hash.slice(1)).split("/");
  const first =
    questions.find((each) => each.name === name) ??
    questions.find((each) => firstWaiting(each).waiting) ??
    questions[0];
  await show(first, first.answers.find((one) => one.handle === handle) ?? firstWaiting(first));
  element("reading").focus();
}

for (const [id, action] of Object.entries(BUTTONS)) element(id).onclick = () => queue(action);
element("note").oninput = (event) => change({ note: event.target.value });
addEventListener("keydown", onKey);
// After a click, Enter should go on to the next answer and not press the button again.
addEventListener("click", (event) => {
  if (event.detail && event.target.closest("button")) element("reading").focus();
});
queue(start);
