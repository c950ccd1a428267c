'use strict';
// Text reaches the page only as text nodes, never as markup.
const report = JSON.parse(document.getElementById('data').textContent);
const MARKS = {
  succeeded: '✓', current: '=', aborted: '–', failed: '✕', upstream_failed: '!', running: '▸', interrupted: '✕',
  not_started: '·', passed: '✓', warned: '!', unchecked: '·',
};

const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const show = (id, ...children) => byId(id).replaceChildren(...present(children));

const spoken = (status) => status.replace('_', ' ');
const number = (value) => value.toLocaleString('en-US');
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
const time = (millis) => `${new Date(millis).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

function duration(millis) {
  if (millis < 1000) return `${millis} ms`;
  if (millis < 60000) return `${(Math.floor(millis / 100) / 10).toFixed(1)} s`;
  return `${Math.floor(millis / 60000)} min ${Math.floor(millis / 1000) % 60} s`;
}

const address = (node, column) => `#${[node.id, column].filter(Boolean).map(encodeURIComponent).join('/')}`;
const link = (node, column) =>
  html('a', { class: 'mono', href: address(node, column) }, column ? `${node.name}.${column}` : node.name);
const muted = (text) => html('span', { class: 'muted' }, text);

/** Dates what comes from another run than the one that the page is about. */
const earlier = (run, started) =>
  run !== report.run?.id && html('div', { class: 'muted' }, `In an earlier run, ${time(started)}`);

const chip = (status) => html('span', { class: `chip ${status}` }, `${MARKS[status]} ${spoken(status)}`);
const mark = (status) =>
  html('span', { class: `mark ${status}`, role: 'img', 'aria-label': spoken(status) }, MARKS[status]);

const table = (kind, rows, headings) => html('table', { class: kind },
  headings && html('tr', {}, headings.map((heading) => html('th', {}, heading))),
  rows.map((cells) => html('tr', {}, cells.map((cell) => html('td', {}, cell)))));

const section = (title, items, content) => (items?.length ? [html('h3', {}, title), content(items)] : []);

/** Durations and rows of runs, oldest first. */
function trend(runs, storesRows = true) {
  const bars = (title, value, wording) => {
    const most = Math.max(...runs.map(value));
    return [
      html('div', { class: 'caption' }, html('span', {}, title), html('span', {}, `up to ${wording(most)}`)),
      html('div', { class: 'bars', role: 'img', 'aria-label': `${title}: ${runs.map(value).map(wording).join(', ')}` },
        runs.map((run) => html('i', {
          class: run.status,
          style: `height:${(100 * value(run)) / (most || 1)}%`,
          title: `${time(run.started)}, ${spoken(run.status)}: ${wording(value(run))}`,
        }))),
    ];
  };
  return [bars('Duration', (run) => run.millis, duration), storesRows && bars('Rows written', (run) => run.rows, number)];
}
