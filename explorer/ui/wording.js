// Streamlit speaks English only. This rewords its menus, empty lists and range errors in place.

// Where nothing that a user wrote can appear.
const TEXTS = `[data-testid=stMainMenuPopover], [role=listbox][data-empty],
  [data-testid=stMultiSelectDropdown] [data-key^=__], [data-testid=stTooltipErrorContent],
  [data-testid=stTooltipContent], [data-testid=stNumberInput] [role=alert],
  [data-testid=stDataFrameColumnMenu] [role=menuitem]`;
const NAMES = ":is(button, section, [role=menu])[aria-label], button[title], input[placeholder]";

// A phrase in any other language, as a pattern whose groups are its slots.
function rules({ language, phrases }) {
  const pattern = (phrase) =>
    phrase.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/\{(\w+)\}/g, "(?<$1>\\S+)");
  return phrases.flatMap(({ [language]: own, ...others }) =>
    Object.values(others).map((other) => [
      new RegExp(`^${pattern(other)}$`),
      own.replace(/\{(\w+)\}/g, "$$<$1>"),
    ]),
  );
}

function reword({ rules }) {
  const put = (node) => {
    // A range error comes after the word "Error", in the same node or in the one before.
    const text = node?.nodeValue.replace(/^(Error)?: /, "");
    const rule = node && rules.find(([pattern]) => pattern.test(text));
    if (rule) node.nodeValue = (node.nodeValue.startsWith(":") ? ": " : "") + text.replace(...rule);
  };
  for (const place of document.querySelectorAll(TEXTS)) {
    const texts = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) put(texts.currentNode);
  }
  for (const element of document.querySelectorAll(NAMES)) {
    for (const name of ["aria-label", "title", "placeholder"]) put(element.getAttributeNode(name));
  }
}

function translate(data) {
  const wording = (window.treeExplorerWording ??= {});
  wording.rules = rules(data);
  wording.watcher ??= new MutationObserver(() => reword(wording));
  document.documentElement.lang = data.language;
  reword(wording);
  if (data.language === "en") wording.watcher.disconnect();
  else wording.watcher.observe(document.body, { childList: true, characterData: true, subtree: true });
}
