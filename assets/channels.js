// Questions to the server and its answers, through Dash. An answer to an outdated question is dropped.
{
  const roc = (window.roc ??= {});
  const waiting = {};
  const applied = {};
  let serial = 0;

  roc.ask = (channel, request, then) => {
    waiting[channel] = { serial: ++serial, then };
    document.body.classList.add(`awaits-${channel}`);
    dash_clientside.set_props(`${channel}-request`, { data: { serial, channel, request } });
  };

  roc.forget = (channel) => {
    delete waiting[channel];
    document.body.classList.remove(`awaits-${channel}`);
  };

  roc.answered = (answer) => {
    const asked = waiting[answer.channel];
    if (asked?.serial !== answer.serial) return;
    roc.forget(answer.channel);
    asked.then(answer);
  };

  // Rendering is most of a redraw's time, so only props that differ are set.
  roc.apply = ({ following, ...components }) => {
    for (const [id, props] of Object.entries(components)) {
      const changed = Object.entries(props).filter(([name, value]) => roc.differs(id, name, value));
      if (changed.length) dash_clientside.set_props(id, Object.fromEntries(changed));
    }
    if (following) roc.follow(following);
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
      if (response?.ok) return response;
      if (!pause || waiting[channel]?.serial !== serial || (response && response.status <= 500)) break;
      roc.say("The server did not answer. Trying again…");
      await new Promise((resume) => setTimeout(resume, pause));
    }
    const problem = "The server did not answer, so this could not be worked out.";
    roc.answered({ serial, channel, problem, unanswered: true });
    return new Response(null, { status: 204 });
  };

  // A body can break off after its status has come.
  const whole = async (response) => {
    await response.clone().arrayBuffer();
    return response;
  };
}
