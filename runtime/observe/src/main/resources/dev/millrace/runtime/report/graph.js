const nodes = report.nodes.map((node, index) => (
  { ...node, ...report.layout.boxes[index], home: report.layout.boxes[index], before: [], after: [] }));
const nodesById = new Map(nodes.map((node) => [node.id, node]));
const edges = report.edges.map((edge, index) => (
  { ...edge, from: nodesById.get(edge.from), to: nodesById.get(edge.to), points: report.layout.routes[index] }));
for (const { from, to } of edges) {
  from.after.push(to);
  to.before.push(from);
}

const LONGEST_LABEL = 32;
const ROW_PITCH = 58;
const LAYER_GAP = 56;
const canvas = byId('graph');
const scene = svg('g', {});
const extent = { width: 0, height: 0 };
const { crowded } = report.layout;

/** The ends of a long name say more than its start. */
function shortened(name) {
  const letters = [...name];
  return letters.length <= LONGEST_LABEL ? name : [...letters.slice(0, 15), '…', ...letters.slice(-16)].join('');
}

function note(node) {
  if (node.run) {
    return `${MARKS[node.run.status]} ${node.run.tries ? duration(node.run.millis) : spoken(node.run.status)}`;
  }
  if (node.kind === 'transform') return 'not run';
  if (node.kind === 'source') return 'source';
  if (!node.table) return 'not built';
  return node.table.rows === undefined ? `v${node.table.version}` : count(node.table.rows, 'row');
}

/** A line through the points, with round corners. */
function route(points) {
  const towards = ([x, y], [toX, toY]) => {
    const share = Math.min(0.5, 8 / Math.hypot(toX - x, toY - y));
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  const corners = points.slice(1, -1).map((point, index) =>
    `L${towards(point, points[index])}Q${point} ${towards(point, points[index + 2])}`);
  return `M${points[0]}${corners.join('')}L${points.at(-1)}`;
}

function curve({ from, to }) {
  const [x, y, toX, toY] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
  return `M${x},${y}C${(x + toX) / 2},${y} ${(x + toX) / 2},${toY} ${toX},${toY}`;
}

function drawGraph() {
  for (const edge of edges) {
    edge.element = svg('path', { class: edge.carriesRows ? 'edge' : 'edge order' });
    scene.append(edge.element);
  }
  for (const node of nodes) {
    const label = `${node.kind} ${node.name}, ${node.run ? spoken(node.run.status) : note(node)}`;
    node.element = svg('g', {
      class: `node ${node.kind} ${node.run?.status ?? ''}`,
      role: 'button', tabindex: node === nodes[0] ? 0 : -1, 'aria-label': label,
    },
    svg('title', {}, label),
    svg('rect', { width: node.width, height: node.height, rx: node.kind === 'transform' ? 6 : node.height / 2 }),
    svg('text', { class: 'name', x: node.width / 2, y: 19 }, shortened(node.name)),
    svg('text', { class: 'note', x: node.width / 2, y: 35 }, note(node)));
    scene.append(node.element);
  }
  canvas.append(svg('marker',
    { id: 'arrow', viewBox: '0 0 8 8', refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, markerUnits: 'userSpaceOnUse', orient: 'auto' },
    svg('path', { d: 'M0 0L8 4L0 8z' })), scene);
}

/** Moves some nodes close together, in the layers and the order that the layout gave them. */
function gather(some) {
  const layers = [];
  let right = -Infinity;
  for (const node of [...some].sort((one, other) => one.home.x - other.home.x)) {
    if (node.home.x >= right) layers.push([]);
    layers.at(-1).push(node);
    right = Math.max(right, node.home.x + node.width);
  }
  extent.height = ROW_PITCH * Math.max(...layers.map((layer) => layer.length));
  extent.width = 0;
  for (const layer of layers) {
    const width = Math.max(...layer.map((node) => node.width));
    layer.sort((one, other) => one.home.y - other.home.y).forEach((node, row) => {
      node.x = extent.width + (LAYER_GAP + width - node.width) / 2;
      node.y = extent.height / 2 + ROW_PITCH * (row - layer.length / 2);
    });
    extent.width += width + LAYER_GAP;
  }
}

/** Shows only the given nodes, or else all of them. */
function arrange(some) {
  nodes.forEach((node) => Object.assign(node, node.home, { hidden: Boolean(some) && !some.has(node) }));
  Object.assign(extent, { width: report.layout.width, height: report.layout.height });
  if (some) gather(some);
  for (const node of nodes) {
    node.element.setAttribute('transform', `translate(${node.x} ${node.y})`);
    node.element.classList.toggle('hidden', node.hidden);
  }
  for (const edge of edges) {
    edge.element.setAttribute('d', crowded ? curve(edge) : route(edge.points));
    edge.element.classList.toggle('hidden', edge.from.hidden || edge.to.hidden);
  }
}

function reach(start, direction) {
  const reached = new Set([start]);
  reached.forEach((node) => node[direction].forEach((next) => reached.add(next)));
  return reached;
}

/** Fades all but the matches of a search and what the selected node reads and feeds. */
function highlight(selected, matches) {
  const sides = selected ? [reach(selected, 'before'), reach(selected, 'after')] : [];
  const stays = (node) => (!selected && !matches) || matches?.has(node) || sides.some((side) => side.has(node));
  for (const node of nodes) {
    node.element.classList.toggle('selected', node === selected);
    node.element.classList.toggle('match', Boolean(matches?.has(node)));
    node.element.classList.toggle('faded', !stays(node));
  }
  for (const edge of edges) {
    const traced = sides.some((side) => side.has(edge.from) && side.has(edge.to));
    edge.element.classList.toggle('traced', traced);
    edge.element.classList.toggle('faded', !traced && Boolean(selected || matches));
  }
}

/** Left and right follow an edge. Up and down go to the nearest node that way. */
function neighbour(node, key) {
  const candidates = {
    ArrowLeft: node.before,
    ArrowRight: node.after,
    ArrowUp: nodes.filter((other) => other.home.y < node.home.y),
    ArrowDown: nodes.filter((other) => other.home.y > node.home.y),
  }[key] ?? [];
  const { x, y, width } = node.home;
  const distance = ({ home }) => 3 * Math.abs(home.x + home.width / 2 - x - width / 2) + Math.abs(home.y - y);
  return [...candidates].sort((one, other) => distance(one) - distance(other))[0];
}
