const search = byId('search');
/** Where the panel lies below the graph, and the whole page scrolls. */
const narrow = matchMedia('(max-width: 900px)');
let selected;
let shownAddress;
let matches = null;

function select(node, column) {
  selected = node;
  shownAddress = node ? address(node, column) : '';
  if (crowded) {
    arrange(node && new Set([...reach(node, 'before'), ...reach(node, 'after')]));
    fit();
  }
  highlight(selected, matches);
  show('panel', node ? details(node, column) : overview());
  byId('panel').scrollTop = 0;
  const marked = document.querySelector('.marked');
  if (marked) {
    marked.scrollIntoView({ block: 'nearest' });
    if (document.activeElement !== search) marked.focus({ preventScroll: true });
  } else if (node && narrow.matches) {
    document.querySelector('#panel h2').scrollIntoView({ block: 'nearest' });
  }
  if (node) {
    reveal(node);
    nodes.forEach((other) => other.element.setAttribute('tabindex', other === node ? 0 : -1));
  }
}

/** The address holds the selection, so that it can be shared and the back button works. */
function goTo(node, column) {
  select(node, column);
  location.hash = shownAddress;
}

function selectAddressed() {
  const node = nodes.find((other) => address(other) === location.hash.split('/')[0]);
  select(node, node?.columns.find(({ name }) => sameName(address(node, name), location.hash))?.name);
}

const searchText = () => search.value.trim().toLowerCase();
const fullName = (node, column) => `${node.name}.${column.name}`.toLowerCase();

function goToMatch(node) {
  const wanted = searchText();
  goTo(node, node.columns.find((column) => fullName(node, column) === wanted || sameName(column.name, wanted))?.name);
}

function find() {
  const wanted = searchText();
  const status = (node) => node.run?.status ?? '';
  const texts = (node) => [node.name, node.description, status(node), spoken(status(node)), ...node.tags,
    ...node.checks.map((check) => check.name), ...node.columns.map((column) => fullName(node, column))];
  const named = (node) =>
    Number(sameName(node.name, wanted) || node.columns.some((column) => fullName(node, column) === wanted));
  matches = wanted ? new Set(nodes.filter((node) => texts(node).some((text) => text.toLowerCase().includes(wanted)))
    .sort((one, other) => named(other) - named(one))) : null;
  show('found', matches && (matches.size ? `${number(matches.size)} found` : 'Nothing found'));
  highlight(selected, matches);
}

function listenToPointer() {
  let drag = null;
  canvas.addEventListener('pointerdown', (event) => {
    drag = { x: event.clientX, y: event.clientY, from: { ...view }, moved: false };
  });
  addEventListener('pointermove', (event) => {
    if (drag && event.buttons) {
      drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 4;
      moveView(drag.from.x + event.clientX - drag.x, drag.from.y + event.clientY - drag.y);
    } else {
      drag = null;
    }
  });
  canvas.addEventListener('click', (event) => {
    if (!drag?.moved) goTo(nodes.find((node) => node.element.contains(event.target)));
    drag = null;
  });
  canvas.addEventListener('wheel', (event) => {
    if (narrow.matches && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const box = canvas.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.clientX - box.left, event.clientY - box.top);
  }, { passive: false });
}

const zoomIn = () => zoom(1.4);
const zoomOut = () => zoom(1 / 1.4);

function startSearch() {
  search.focus();
  search.select();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = nodes.find((node) => node.element === event.target);
  // The table of first rows needs the arrow keys to scroll.
  const from = focused ?? (event.target.closest('.rows') ? undefined : selected);
  const next = event.key === 'Enter' || event.key === ' ' ? focused : from && neighbour(from, event.key);
  const shortcut = { '/': startSearch, '+': zoomIn, '=': zoomIn, '-': zoomOut, 0: fit }[event.key];
  if (event.key === 'Escape' && matches) {
    search.value = '';
    find();
    selected?.element.focus();
  } else if (event.key === 'Escape') {
    goTo(undefined);
  } else if (event.target === search) {
    if (event.key !== 'Enter' || !matches?.size) return;
    const list = [...matches];
    goToMatch(list[(list.indexOf(selected) + 1) % list.length]);
  } else if (next) {
    goTo(next);
    next.element.focus({ preventScroll: true });
  } else if (shortcut) {
    shortcut();
  } else {
    return;
  }
  event.preventDefault();
}

function switchTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
}

drawGraph();
arrange();
showHeader();
showRuns();
fit();
selectAddressed();
listenToPointer();
nodes.forEach((node) => node.element.addEventListener('focus', () => {
  if (node.element.matches(':focus-visible')) reveal(node);
}));
addEventListener('keydown', onKey);
addEventListener('resize', () => {
  fit();
  if (selected) reveal(selected);
});
addEventListener('hashchange', () => {
  if (location.hash !== shownAddress) {
    selectAddressed();
    if (document.activeElement === document.body) byId('panel').focus({ preventScroll: true });
  }
});
search.addEventListener('input', () => {
  find();
  if (crowded && selected) goTo(undefined);
});
byId('zoom-in').addEventListener('click', zoomIn);
byId('zoom-out').addEventListener('click', zoomOut);
byId('zoom-fit').addEventListener('click', fit);
byId('theme').addEventListener('click', switchTheme);
