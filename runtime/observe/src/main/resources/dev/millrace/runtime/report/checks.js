const checkStatus = (check) => check.latest?.status ?? 'unchecked';
const isBroken = (check) => check.latest?.violations > 0;

function findings({ latest, lastQuarantined, quarantine }) {
  const moved = lastQuarantined && html('div', { class: 'muted' },
    `${count(lastQuarantined.violations, 'row')} quarantined to `, link(nodesById.get(`dataset:${quarantine}`)));
  if (moved && lastQuarantined.run === latest?.run) return [moved, earlier(latest.run, latest.started)];
  moved?.append(` at ${time(lastQuarantined.started)}`);
  return [latest && [html('div', { class: 'muted' }, latest.message), earlier(latest.run, latest.started)], moved];
}

const checks = (list) => table('figures', list.map((check) => [
  [mark(checkStatus(check)), check.name, muted(` on ${check.target}`), findings(check)],
  muted(isBroken(check) ? check.action : checkStatus(check))]));

const brokenChecks = (list) => table('', list.map(([node, check]) =>
  [[mark(checkStatus(check)), link(node), ' ', check.name, findings(check)]]));
