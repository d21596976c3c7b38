// What does not fit on the page as it stands. If strict, the table must also keep its shape.
(isStrict) => {
  const faults = new Set();
  const root = document.documentElement;
  const box = (element) => element.getBoundingClientRect();
  const isSeen = (element) => element.checkVisibility() && !element.closest(".unseen, .sprite");
  const seen = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((each) => isSeen(each) && box(each).height);
  const overlap = (one, other, by = 1) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > by &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > by;
  const said = (element) => element.textContent.trim().slice(0, 40) || element.className;

  if (root.scrollWidth > root.clientWidth) faults.add("the page scrolls sideways");

  const FRAMES = "button, .button, .chip, .item, summary, .controls > *, th, td, li, p, dialog";
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const { data, parentNode: parent } = walker.currentNode;
    if (!data.trim() || parent.closest(".face, .band, textarea") || !isSeen(parent)) continue;
    let frame = parent.closest(FRAMES) ?? root;
    while (getComputedStyle(frame).display === "inline") frame = frame.parentNode;
    range.selectNode(walker.currentNode);
    const [text, room] = [box(range), box(frame)];
    const right = parent.closest(".scrollable") ? room.right : Math.min(room.right, innerWidth);
    const isTall = !frame.matches("dialog, html") && text.height > room.height + 8;
    if (text.width && (text.left < Math.max(room.left, 0) - 1 || text.right > right + 1 || isTall))
      faults.add(`"${data.trim().slice(0, 40)}" spills`);
  }

  const isStuck = seen(".stuck").length;
  for (const neighbours of [
    `${isStuck ? ".stuck" : ".felt"} .controls > *, #menu-button, #menu > .button, #quick > *`,
    ".reserve, .chip, .finish, .foundations, .columns",
    ".offers > .button, .dismiss",
    ".example small",
  ])
    for (const one of seen(neighbours))
      for (const other of seen(neighbours))
        if (one !== other && overlap(box(one), box(other)))
          faults.add(`${[said(one), said(other)].sort().join(" and ")} overlap`);
  for (const bar of seen(".felt .controls"))
    if (bar.scrollHeight > bar.clientHeight + 1) faults.add("the toolbar is too small");

  for (const menu of seen("dialog:modal").length ? [] : seen("#menu-button")) {
    const { x, y, width, height } = box(menu);
    if (!menu.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.add("the menu is out of reach");
  }

  const links = new Set(seen(".site a").map((link) => box(link).top));
  if (isStrict && links.size > 1) faults.add("the site's links have wrapped");

  if (isStrict && seen(".felt").length) {
    const [plain, racing] = root.classList.contains("large-print") ? [85, 97] : [49, 65];
    const tallest = seen(".racing").length ? racing : plain;
    if (innerWidth < 500 && box(seen(".status")[0]).height > tallest)
      faults.add("the stats have pushed the cards down");
    for (const note of seen(".saying, .offers"))
      if (seen(".column :is(.face, .back)").some((card) => overlap(box(note), box(card))))
        faults.add("a note covers cards");
  }
  return [...faults];
};
