// Views survive a reload. They are kept in this browser: the address holds only a random name for one.
{
  const roc = (window.roc ??= {});
  const PREFIX = "roc-view:";
  const MOST_KEPT = 40;
  let name = null; // Made anew at each load, so that two tabs never write to one.

  const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

  // A browser can be set to refuse storage. The page then works, but forgets.
  const withStorage = (use) => {
    try {
      return use();
    } catch {
      return null;
    }
  };

  roc.remember = (state) =>
    withStorage(() => {
      if (!name) {
        for (const key of keys().sort().slice(0, -MOST_KEPT)) localStorage.removeItem(key);
        name = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
        history.replaceState(null, "", `#${name}`);
      }
      localStorage.setItem(PREFIX + name, JSON.stringify(state));
    });

  roc.recall = () => {
    const wanted = location.hash.slice(1);
    const state = wanted && withStorage(() => JSON.parse(localStorage.getItem(PREFIX + wanted)));
    const notice = "That view opens only in the browser that made it.";
    return state ? { state } : { notice: wanted ? notice : "" };
  };

  window.addEventListener("hashchange", () => location.reload());
}
