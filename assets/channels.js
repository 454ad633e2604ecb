// Questions to the server and its answers, through Dash. An answer to an outdated question is dropped.
{
  const roc = (window.roc ??= {});
  const waiting = {};
  const applied = {};
  let serial = 0;

  roc.ask = (channel, request, then, { pause = 0 } = {}) => {
    const asked = (waiting[channel] = { serial: ++serial, then });
    const data = { serial, channel, request };
    const send = () => waiting[channel] === asked && dash_clientside.set_props(`${channel}-request`, { data });
    document.body.classList.add(`awaits-${channel}`);
    pause ? setTimeout(send, pause) : send();
  };

  roc.forget = (channel) => {
    delete waiting[channel];
    document.body.classList.remove(`awaits-${channel}`);
  };

  // It comes as one text, which Dash need not look into.
  roc.answered = (text) => settle(JSON.parse(text));

  const settle = (answer) => {
    const asked = waiting[answer.channel];
    if (asked?.serial !== answer.serial) return;
    roc.forget(answer.channel);
    asked.then(answer);
  };

  // Each change made through Dash visits every component, so only what differs is set, and in the cheapest way.
  roc.apply = ({ following, ...components }) => {
    for (const [id, props] of Object.entries(components)) {
      const changed = Object.entries(props).filter(([name, value]) => roc.differs(id, name, value));
      const rest = changed.filter(([name, value]) => !setDirectly(document.getElementById(id), name, value));
      if (rest.length) dash_clientside.set_props(id, Object.fromEntries(rest));
    }
    if (following) roc.follow(following);
  };

  const setDirectly = (element, name, value) => {
    if (name === "hidden") element.hidden = value;
    else if (name !== "children") return false;
    else if (typeof value === "string") element.textContent = value;
    else if (value?.type === "Graph" && element.firstChild) dash_clientside.set_props(value.props.id, { figure: value.props.figure });
    else return false;
    return true;
  };

  // Also records the value as the one that the component now has.
  roc.differs = (id, name, value) => {
    const key = `${id}.${name}`;
    const text = JSON.stringify(name === "value" && value?.length === 0 ? null : (value ?? null));
    const before = applied[key] ?? (name === "value" ? "null" : undefined);
    applied[key] = text;
    return before !== text;
  };

  // Dash is silent when a request fails. A lost worker is soon replaced, so questions are asked again first.
  const PAUSES = [300, 1500, 3000];
  const plainFetch = window.fetch;
  window.fetch = async (url, options) => {
    if (!String(url).includes("_dash-update-component")) return plainFetch(url, options);
    const { serial, channel } = JSON.parse(options.body).inputs[0].value;
    for (const pause of [...PAUSES, null]) {
      const response = await plainFetch(url, options).then(whole).catch(() => null);
      if (response?.ok && pause !== PAUSES[0]) roc.say("");
      if (response?.ok) return response;
      if (!pause || waiting[channel]?.serial !== serial || (response && response.status <= 500)) break;
      roc.say("The server did not answer. Trying again…");
      await new Promise((resume) => setTimeout(resume, pause));
    }
    const problem = "The server did not answer, so this could not be worked out.";
    settle({ serial, channel, problem, unanswered: true });
    return new Response(null, { status: 204 });
  };

  // A body can break off after its status has come.
  const whole = async (response) => {
    await response.clone().arrayBuffer();
    return response;
  };
}
