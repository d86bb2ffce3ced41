// Changes wait in the browser's storage until the server has them, so a restart loses none.
const PREFIX = `${location.pathname}answer/`;
const RETRY_MILLISECONDS = 1000;
const status = document.getElementById("saved");
let sending = false;

const waiting = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

function report(text, isTrouble) {
  status.textContent = text;
  status.classList.toggle("trouble", isTrouble);
}

async function send(address) {
  const body = localStorage.getItem(address);
  const reply = await fetch(address, { method: "PUT", body });
  if (reply.ok && localStorage.getItem(address) === body) localStorage.removeItem(address);
  return reply.ok ? null : (await reply.json()).error;
}

export async function sendAll() {
  if (sending) return;
  sending = true;
  const refused = new Map();
  const left = () => waiting().filter((address) => !refused.has(address));
  try {
    while (left().length) {
      const [address] = left();
      const error = await send(address);
      if (error) refused.set(address, error);
    }
    const [reason] = refused.values();
    report(reason ? `Not saved: ${reason}` : "All saved", Boolean(reason));
  } catch {
    report("Not saved yet. Start course.py mark again, and it will be.", true);
    setTimeout(sendAll, RETRY_MILLISECONDS);
  }
  sending = false;
}

export function save(handle, question, marks) {
  localStorage.setItem(`${PREFIX}${handle}/${question}`, JSON.stringify(marks));
  if (!status.classList.contains("trouble")) report("Saving", false);
  sendAll();
}

addEventListener("beforeunload", (event) => {
  if (waiting().length && status.classList.contains("trouble")) event.preventDefault();
});
