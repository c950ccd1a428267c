const MOST_LANES = 40;
const ofKind = (kind) =>
  nodes.filter((node) => node.kind === kind).sort((one, other) => one.name.localeCompare(other.name, 'en', { numeric: true }));
const transforms = ofKind('transform');
const message = (tone, text) => text && html('pre', { class: tone }, text);
const links = (list) => list.map((node, index) => [index > 0 && ', ', link(node)]);
const facts = (rows) => table('facts', rows.filter(([, value]) => value?.length));
const worked = (node) => node.run?.tries > 0;
const stores = (node) => node.after.some((next) => next.kind === 'dataset');
const dated = ({ run }) => run && earlier(run.id, run.started);

function overview() {
  const broken = transforms.filter((node) => node.run?.error);
  const violated = transforms.flatMap((node) => node.checks.filter(isBroken).map((check) => [node, check]));
  const datasets = ofKind('dataset');
  return [
    section('Failures', broken, (list) => list.map((node) => [link(node), dated(node), message('failed', node.run.error)])),
    section('Broken checks', violated, brokenChecks),
    section(count(transforms.length, 'transform'), transforms, (list) => table('figures', list.map((node) => [
      [mark(node.run?.status ?? 'not_started'), link(node), dated(node)],
      muted(worked(node) ? duration(node.run.millis) : spoken(node.run?.status ?? 'not run'))]))),
    section(count(datasets.length, 'dataset'), datasets, (list) =>
      table('figures', list.map((node) => [link(node), muted(note(node))]))),
    html('p', { class: 'muted' }, `\nWritten by Millrace at ${time(report.written)}`),
  ];
}

function runFacts(node) {
  const { run } = node;
  return [
    ['Reason', (run.incremental ? 'incremental: ' : '') + run.reason],
    ['When', time(run.started)],
    ['Took', run.tries ? duration(run.millis) + (run.tries > 1 ? `, in ${run.tries} tries` : '') : ''],
    ['Wrote', run.tries && stores(node) ? count(run.rows, 'row') : ''],
  ];
}

const versions = (list) => table('figures', list.map((version) => [
  [`v${version.version} `, muted(time(version.time))], version.operation.toLowerCase()]));

function details(node, column) {
  const lastWork = node.runs?.findLast((run) => run.tries > 0);
  return [
    html('h3', {}, html('a', { href: '#' }, 'Overview'), ` / ${node.kind}`),
    html('h2', {}, node.name),
    html('div', { class: 'chips' }, node.run && chip(node.run.status),
      (node.tags ?? []).map((tag) => html('span', { class: 'chip' }, tag))),
    dated(node),
    node.description && html('p', {}, node.description),
    message('failed', node.run?.error),
    (node.warnings ?? []).map((warning) => message('warned', warning)),
    facts([
      ...(node.run ? runFacts(node) : []),
      ['Last ran', lastWork && !worked(node) ? `${time(lastWork.started)}: ${lastWork.reason}` : ''],
      ['Holds', node.table && `${note(node)} in ${count(node.table.files, 'file')}`],
      ...Object.entries(node.facts),
      [node.kind === 'transform' ? 'Inputs' : 'Written by', links(node.before)],
      [node.kind === 'transform' ? 'Outputs' : 'Read by', links(node.after)],
    ]),
    section('Checks', node.checks, checks),
    section('Columns', node.columns, (list) => columns(list, column)),
    node.after.filter((next) => next.kind === 'dataset').map((dataset) =>
      section(`Columns of ${dataset.name}`, dataset.columns, columns)),
    section('Shaped by', Object.entries(node.shapedBy), (roles) =>
      table('facts', roles.map(([role, list]) => [role, columnLinks('', list)]))),
    section('Versions', node.table?.versions, versions),
    section('First rows', node.table?.sample, (rows) =>
      html('div', { class: 'rows mono', tabindex: 0 }, table('', rows.slice(1), rows[0]))),
    section('Recent runs', node.runs, (runs) => trend(runs, stores(node))),
  ];
}

function showHeader() {
  const { run } = report;
  document.title = `${report.title} · Millrace report`;
  show('title', report.title);
  show('outcome', run ? [
    chip(run.status),
    html('span', {}, `${time(run.started)} · ${duration(run.millis)} · ${count(run.rows, 'row')} written`),
    html('span', { class: 'mono muted' }, run.id),
  ] : muted('Not run yet'));
  const statuses = transforms.map((node) => node.run?.status);
  show('legend',
    ['source', 'transform', 'dataset'].map((kind) => html('span', {}, html('i', { class: `key ${kind}` }), kind)),
    Object.keys(MARKS).filter((status) => statuses.includes(status)).map((status) =>
      html('span', {}, mark(status), `${statuses.filter((other) => other === status).length} ${spoken(status)}`)));
}

function showRuns() {
  const { run } = report;
  const busy = transforms.filter((node) => worked(node) && node.run.id === run.id);
  const lanes = busy.sort((one, other) => other.run.millis - one.run.millis).slice(0, MOST_LANES)
    .sort((one, other) => one.run.started - other.run.started);
  const share = (millis) => Math.min(100, (100 * millis) / (run.millis || 1));
  show('timeline', html('h3', {}, 'Timeline', busy.length > MOST_LANES && `: the ${MOST_LANES} longest of ${busy.length}`),
    lanes.length === 0 && muted(run ? 'No transform had work to do.' : 'Nothing has run yet.'),
    lanes.map((node) => html('a', { class: `lane ${node.run.status}`, href: address(node) },
      html('span', { class: 'mono' }, node.name),
      html('span', { class: 'track' },
        html('i', { style: `left:${share(node.run.started - run.started)}%;width:${share(node.run.millis)}%` })),
      html('span', {}, duration(node.run.millis)))));
  show('recent', html('h3', {}, report.runs.length > 1 ? `Last ${report.runs.length} runs` : 'Recent runs'),
    report.runs.length > 0 ? trend(report.runs) : muted('Nothing has run yet.'));
}
