const sameName = (one, other) => one.toLowerCase() === other.toLowerCase();

const columnLinks = (prefix, list) => list?.length > 0 && html('div', { class: 'from' }, prefix,
  list.map((column, index) => [index > 0 && ', ', link(nodesById.get(column.node), column.name)]));

/** The columns upstream of one, as nested lists. One that comes up again is not followed again. */
function origins(column, seen = new Set()) {
  return html('ul', {}, column.from.map(({ node: id, name }) => {
    const node = nodesById.get(id);
    const next = node.columns.find((other) => sameName(other.name, name));
    if (!next?.from.length) {
      return html('li', {}, link(node, name), node.kind === 'source' ? ' (source)' : ' (not traced further)');
    }
    return html('li', {}, link(node, name), seen.has(next) ? ' (as above)' : origins(next, seen.add(next)));
  }));
}

function trace(column) {
  const element = html('details', { class: 'from' }, html('summary', {}, 'Trace to its sources'));
  element.addEventListener('toggle', () => element.append(origins(column)), { once: true });
  return element;
}

/** The column with the name `marked`, if there is one, stands out and can take the focus. */
function columns(list, marked) {
  const element = table('figures', list.map((column) => [
    [html('span', { class: 'mono' }, column.name), column.description && html('div', {}, column.description),
      columnLinks('from ', column.from), columnLinks('feeds ', column.feeds),
      column.from.some(({ node }) => nodesById.get(node).kind !== 'source') && trace(column)],
    html('span', { class: 'mono muted', title: column.type }, shortened(column.type))]));
  const row = marked && element.rows[list.findIndex((column) => sameName(column.name, marked))];
  if (row) fill(row, { class: 'marked', tabindex: -1 }, []);
  return element;
}
