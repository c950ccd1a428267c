const nodes = report.nodes.map((node, index) => ({ ...node, ...report.layout.boxes[index], before: [], after: [] }));
const nodesById = new Map(nodes.map((node) => [node.id, node]));
const edges = report.edges.map((edge, index) => (
  { ...edge, from: nodesById.get(edge.from), to: nodesById.get(edge.to), points: report.layout.routes[index] }));
for (const { from, to } of edges) {
  from.after.push(to);
  to.before.push(from);
}

const LONGEST_LABEL = 32;
const READABLE = 0.35;
const canvas = byId('graph');
const scene = svg('g', {});
const view = { x: 0, y: 0, scale: 1 };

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

function drawGraph() {
  for (const edge of edges) {
    edge.element = svg('path', { class: edge.carriesRows ? 'edge' : 'edge order', d: route(edge.points) });
    scene.append(edge.element);
  }
  for (const node of nodes) {
    const label = `${node.kind} ${node.name}, ${node.run ? spoken(node.run.status) : note(node)}`;
    node.element = svg('g', {
      class: `node ${node.kind} ${node.run?.status ?? ''}`,
      transform: `translate(${node.x} ${node.y})`,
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

function moveView(x, y, scale = view.scale) {
  Object.assign(view, { x, y, scale });
  scene.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
  scene.classList.toggle('far', scale < READABLE);
}

const fittingScale = () => Math.max(0.001, Math.min(
  1.15, (canvas.clientWidth - 20) / report.layout.width, (canvas.clientHeight - 60) / report.layout.height));
const centre = (x, y, scale) =>
  moveView(canvas.clientWidth / 2 - x * scale, (canvas.clientHeight - 36) / 2 - y * scale, scale);
const fit = () => centre(report.layout.width / 2, report.layout.height / 2, fittingScale());

function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const scale = Math.min(3, Math.max(fittingScale() / 2, view.scale * factor));
  moveView(x - ((x - view.x) * scale) / view.scale, y - ((y - view.y) * scale) / view.scale, scale);
}

/** Brings the node into view at a size that can be read, unless it is there. */
function reveal(node) {
  const left = view.x + node.x * view.scale;
  const top = view.y + node.y * view.scale;
  const inside = left >= 0 && top >= 0 && left + node.width * view.scale <= canvas.clientWidth
    && top + node.height * view.scale <= canvas.clientHeight;
  if (!inside || view.scale < 0.5) {
    centre(node.x + node.width / 2, node.y + node.height / 2, Math.max(view.scale, 0.85));
  }
}

function reach(start, direction) {
  const reached = new Set([start]);
  reached.forEach((node) => node[direction].forEach((next) => reached.add(next)));
  return reached;
}

/** Fades all but the matches of a search, or else all but what the selected node reads and feeds. */
function highlight(selected, matches) {
  const sides = selected ? [reach(selected, 'before'), reach(selected, 'after')] : [];
  const related = (node) => !selected || sides.some((side) => side.has(node));
  for (const node of nodes) {
    node.element.classList.toggle('selected', node === selected);
    node.element.classList.toggle('match', Boolean(matches?.has(node)));
    node.element.classList.toggle('faded', matches ? !matches.has(node) : !related(node));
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
    ArrowUp: nodes.filter((other) => other.y < node.y),
    ArrowDown: nodes.filter((other) => other.y > node.y),
  }[key] ?? [];
  const distance = (other) =>
    3 * Math.abs(other.x + other.width / 2 - node.x - node.width / 2) + Math.abs(other.y - node.y);
  return [...candidates].sort((one, other) => distance(one) - distance(other))[0];
}
