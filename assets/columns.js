// The lists of columns. Dash takes a second to index 20,000 names, so each list gets only those that match.
{
  const roc = (window.roc ??= {});
  const MOST = 300;
  const searches = {};
  let names = [];

  const offered = (id, value) => {
    const search = (searches[id] ?? "").toLowerCase();
    const found = search ? names.filter((name) => name.toLowerCase().includes(search)) : names;
    const chosen = [value ?? []].flat().filter((name) => names.includes(name));
    const options = [...new Set([...found.slice(0, MOST), ...chosen])].map((name) => ({ label: name, value: name }));
    const hint = `Type to search all ${names.length.toLocaleString("en")}`;
    return found.length > MOST && !search ? [{ label: hint, value: "", disabled: true }, ...options] : options;
  };

  // Adds each list's options to an answer's props.
  roc.withColumns = ({ props, lists, names: sent }) => {
    names = sent ?? names;
    for (const id of lists) props[id].options = offered(id, props[id].value);
    return props;
  };

  roc.searched = () => {
    const { triggered, states } = dash_clientside.callback_context;
    for (const { prop_id, value } of triggered) {
      const id = prop_id.replace(/\.search_value$/, "");
      searches[id] = value;
      if (names.length > MOST) roc.apply({ [id]: { options: offered(id, states[`${id}.value`]) } });
    }
  };
}
