// Requests for props. Each channel waits for one answer, and abandons its earlier requests.
import { showMessage } from "./messages.js";
import { setFlag } from "./page.js";
import { showProgress, SLOW_MILLISECONDS } from "./progress.js";
import { rootPath } from "./requests.js";

// A lost worker is soon replaced, so a request is repeated after each of these milliseconds.
const RETRY_DELAYS = [300, 1500, 3000];
const UNANSWERED = { problem: "The server did not answer, so this could not be worked out.", unanswered: true };
const STOPPED = { problem: "Stopped before this was worked out.", unanswered: true, isStopped: true };
const JSON_LINES = "application/x-ndjson";
// What a channel is said to be doing while the server names no step.
const DOING = { view: "Working out the curve", tab: "Working out this tab", resampled: "Resampling" };
const awaited = new Map();

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// A slow answer is the last line of its response. The lines before it name the step under way.
const readLines = async (response, call) => {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let answer = null;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      if ("step" in message) call.step = message.step;
      else answer = message;
    }
  }
  return answer;
};

// Null if trying again may help: the connection broke, or a proxy found no worker.
const fetchAnswer = async (channel, body, call) => {
  const headers = { "Content-Type": "application/json", Accept: `application/json, ${JSON_LINES}` };
  const { signal } = call.controller;
  call.isRunning = true;
  try {
    const response = await fetch(`${rootPath()}answer/${channel}`, { method: "POST", headers, body, signal });
    if (!response.ok) return response.status > 500 ? null : UNANSWERED;
    const isSlow = response.headers.get("Content-Type").startsWith(JSON_LINES);
    return await (isSlow ? readLines(response, call) : response.json());
  } catch {
    return null;
  } finally {
    call.isRunning = false;
    call.step = "";
  }
};

// Aborting makes the server stop, but costs a connection. So a request has until it is slow to end by itself.
const abandon = (call) => {
  if (call?.isRunning) setTimeout(() => call.controller.abort(), call.since + SLOW_MILLISECONDS - performance.now());
};

// A request that `continues` needs what the one before is working out. That one goes on, and fills the server's cache.
export const ask = async (channel, request, onAnswer, { delay = 0, continues = false } = {}) => {
  const body = JSON.stringify(request);
  const before = awaited.get(channel);
  const earlier = continues ? [before?.earlier, before].find((call) => call?.isRunning) : undefined;
  cancel(channel, earlier);

  const call = { controller: new AbortController(), since: performance.now(), earlier };
  const isAwaited = () => awaited.get(channel) === call;
  const finish = (answer) => {
    cancel(channel);
    onAnswer(answer);
  };
  const describe = () => earlier?.step || call.step || (DOING[channel] ?? "Working");
  call.hideProgress = showProgress(describe, () => finish(STOPPED), (earlier ?? call).since);
  awaited.set(channel, call);
  setFlag(`awaits-${channel}`, true);

  let answer = null;
  for (const [attempt, wait] of [delay, ...RETRY_DELAYS].entries()) {
    if (attempt) showMessage("The server did not answer. Trying again…");
    // Even with no wait, this lets a later request from the same event replace this one.
    await (wait ? sleep(wait) : null);
    if (isAwaited()) answer = await fetchAnswer(channel, body, call);
    if (attempt && answer) showMessage("");
    if (!isAwaited()) return;
    if (answer) break;
  }
  finish(answer ?? UNANSWERED);
};

export const cancel = (channel, spared) => {
  const call = awaited.get(channel);
  if (!call) return;
  for (const own of [call, call.earlier]) if (own !== spared) abandon(own);
  call.hideProgress();
  awaited.delete(channel);
  setFlag(`awaits-${channel}`, false);
};

export const isWaiting = (channel) => awaited.has(channel);
