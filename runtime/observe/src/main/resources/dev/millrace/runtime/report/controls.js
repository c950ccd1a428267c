const search = byId('search');
let selected;
let matches = null;

function select(node) {
  selected = node;
  if (crowded) {
    arrange(node && new Set([...reach(node, 'before'), ...reach(node, 'after')]));
    fit();
  }
  highlight(selected, matches);
  show('panel', node ? details(node) : overview());
  byId('panel').scrollTop = 0;
  if (node) {
    reveal(node);
    nodes.forEach((other) => other.element.setAttribute('tabindex', other === node ? 0 : -1));
  }
}

/** The address holds the selection, so that it can be shared and the back button works. */
function goTo(node) {
  select(node);
  location.hash = node ? address(node) : '';
}

const addressed = () => nodes.find((node) => address(node) === location.hash);

function find() {
  const wanted = search.value.trim().toLowerCase();
  const texts = (node) => [node.name, node.description ?? '', spoken(node.run?.status ?? ''),
    ...(node.tags ?? []), ...(node.columns ?? []).map((column) => column.name)];
  const named = (node) => Number(node.name.toLowerCase() === wanted);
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
    event.preventDefault();
    const box = canvas.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.clientX - box.left, event.clientY - box.top);
  }, { passive: false });
}

const zoomIn = () => zoom(1.4);
const zoomOut = () => zoom(1 / 1.4);

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = nodes.find((node) => node.element === event.target);
  const next = focused && (event.key === 'Enter' || event.key === ' ' ? focused : neighbour(focused, event.key));
  const shortcut = { '/': () => search.focus(), '+': zoomIn, '=': zoomIn, '-': zoomOut, 0: fit }[event.key];
  if (event.key === 'Escape' && matches) {
    search.value = '';
    find();
    selected?.element.focus();
  } else if (event.key === 'Escape') {
    goTo(undefined);
  } else if (event.target === search) {
    if (event.key !== 'Enter' || !matches?.size) return;
    const list = [...matches];
    goTo(list[(list.indexOf(selected) + 1) % list.length]);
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
select(addressed());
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
  if (addressed() !== selected) {
    select(addressed());
    if (document.activeElement === document.body) byId('panel').focus();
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
