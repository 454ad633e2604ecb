// Requests for props. Each channel waits for one answer, and drops the answers to its earlier requests.
import { showMessage } from "./messages.js";
import { setFlag } from "./page.js";
import { rootPath } from "./requests.js";

// A lost worker is soon replaced, so a request is repeated after each of these milliseconds.
const RETRY_DELAYS = [300, 1500, 3000];
const UNANSWERED = { problem: "The server did not answer, so this could not be worked out.", unanswered: true };
const latest = new Map();

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Null if trying again may help: the connection broke, or a proxy found no worker.
const fetchAnswer = async (channel, body) => {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${rootPath()}answer/${channel}`, { method: "POST", headers, body });
    if (response.ok) return await response.json();
    return response.status > 500 ? null : UNANSWERED;
  } catch {
    return null;
  }
};

export const ask = async (channel, request, onAnswer, { delay = 0 } = {}) => {
  const body = JSON.stringify(request);
  const ticket = Symbol(channel);
  const isLatest = () => latest.get(channel) === ticket;
  latest.set(channel, ticket);
  setFlag(`awaits-${channel}`, true);

  let answer = null;
  for (const [attempt, wait] of [delay, ...RETRY_DELAYS].entries()) {
    if (attempt) showMessage("The server did not answer. Trying again…");
    // Even with no wait, this lets a later request from the same event replace this one.
    await (wait ? sleep(wait) : null);
    if (isLatest()) answer = await fetchAnswer(channel, body);
    if (attempt && answer) showMessage("");
    if (!isLatest()) return;
    if (answer) break;
  }
  cancel(channel);
  onAnswer(answer ?? UNANSWERED);
};

export const cancel = (channel) => {
  latest.delete(channel);
  setFlag(`awaits-${channel}`, false);
};

export const isWaiting = (channel) => latest.has(channel);
