// Boxes and cylinders in perspective on a canvas, the far faces first. z is up.

/**
 * @typedef {number[]} Vector
 * @typedef {{ is_round: boolean, middle: Vector, axes: Vector[], colour: Vector, letter?: string | null }} Solid
 * @typedef {{ corners: Vector[], normal: Vector, colour: Vector, isGround?: boolean, letter?: string | null }} Face
 */

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
const plus = (a, b, times = 1) => a.map((part, index) => part + times * b[index]);
/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector) => Vector} */
const unit = (a) => plus([0, 0, 0], a, 1 / Math.hypot(...a));
/** @type {(points: Vector[]) => Vector} */
const mean = (points) =>
  points.reduce((sum, point) => plus(sum, point, 1 / points.length), [0, 0, 0]);

/** In metres: a solid that lies flat and is under twice this thick is a square of the board. */
const THIN = 0.0015;
const LIGHT = unit([0.4, -0.3, 1]);
const SQUARE = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];
const CIRCLE = Array.from({ length: 14 }, (_, step) =>
  [Math.cos, Math.sin].map((f) => f((step * Math.PI) / 7)),
);
/** @type {Record<string, number[]>} */
const TURNS = {
  ArrowLeft: [0.15, 0],
  ArrowRight: [-0.15, 0],
  ArrowUp: [0, -0.1],
  ArrowDown: [0, 0.1],
};

/**
 * @param {Solid} solid
 * @returns {Face[]}
 */
function faces({ is_round, middle, axes: [x, y, z], colour, letter }) {
  const outline = is_round ? CIRCLE : SQUARE;
  const [low, high] = [-1, 1].map((end) =>
    outline.map(([u, v]) => plus(plus(plus(middle, z, end), x, u), y, v)),
  );
  const sides = low.map((_, from) => {
    const to = (from + 1) % low.length;
    return [low[from], low[to], high[to], high[from]];
  });
  const isGround = Math.hypot(...z) < THIN && Math.hypot(z[0], z[1]) < THIN / 100;
  return [low, high, ...sides].map((corners) => ({
    isGround,
    corners,
    colour,
    letter: corners === high ? letter : null,
    normal: unit(plus(mean(corners), middle, -1)),
  }));
}

export class SceneView {
  /** @type {Face[]} */
  #faces = [];
  /** The middle of the table and how far it reaches, as of the first scene. */
  #stage = { middle: [0, 0, 0], radius: 0 };
  #azimuth = -0.75;
  #elevation = 0.5;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    canvas.onpointermove = ({ buttons, movementX, movementY }) =>
      buttons && this.#turn(-movementX / 120, movementY / 120);
    canvas.onkeydown = (event) => {
      if (!TURNS[event.key]) return;
      event.preventDefault();
      this.#turn(TURNS[event.key][0], TURNS[event.key][1]);
    };
  }

  /**
   * @param {Solid[]} solids
   * @param {boolean} isAnotherTable
   */
  show(solids, isAnotherTable) {
    this.#faces = solids.flatMap(faces);
    if (isAnotherTable) {
      const points = this.#faces.flatMap((face) => face.corners);
      const ends = [Math.min, Math.max].map((end) =>
        points.reduce((a, b) => a.map((part, axis) => end(part, b[axis]))),
      );
      this.#stage = { middle: mean(ends), radius: Math.hypot(...plus(ends[1], ends[0], -1)) / 2 };
    }
    this.#draw();
  }

  /**
   * @param {number} round
   * @param {number} up
   */
  #turn(round, up) {
    this.#azimuth += round;
    this.#elevation = Math.min(Math.max(this.#elevation + up, 0.1), 1.5);
    this.#draw();
  }

  #draw() {
    const [pen, { width, height }, { middle, radius }] = [
      this.#canvas.getContext("2d"),
      this.#canvas,
      this.#stage,
    ];
    if (!pen) return;
    const [[cos, sin], [level, rise]] = [this.#azimuth, this.#elevation].map((angle) => [
      Math.cos(angle),
      Math.sin(angle),
    ]);
    const [back, right, up] = [
      [cos * level, sin * level, rise],
      [-sin, cos, 0],
      [-cos * rise, -sin * rise, level],
    ];
    const eye = plus(middle, back, 3.2 * radius);
    const project = (/** @type {Vector} */ point) => {
      const ray = plus(point, eye, -1);
      const scale = (-1.6 * height) / dot(ray, back);
      return [width / 2 + scale * dot(ray, right), height / 2 - scale * dot(ray, up)];
    };
    const fill = (/** @type {Face} */ { corners, normal, colour, letter }) => {
      const light = 255 * (0.68 + 0.32 * dot(normal, LIGHT));
      pen.fillStyle = pen.strokeStyle = `rgb(${colour.map((part) => part * light).join(" ")})`;
      pen.beginPath();
      const outline = corners.map(project);
      outline.forEach(([x, y]) => pen.lineTo(x, y));
      pen.closePath();
      pen.fill();
      pen.stroke();
      if (!letter) return;
      const [x, y] = project(mean(corners));
      const across = 2 * Math.max(...outline.map((point) => point[0] - x));
      [pen.font, pen.fillStyle] = [`bold ${0.75 * across}px sans-serif`, "white"];
      [pen.textAlign, pen.textBaseline] = ["center", "middle"];
      pen.fillText(letter.toUpperCase(), x, y);
    };
    pen.clearRect(0, 0, width, height);
    const top = SQUARE.map(([u, v]) => [middle[0] + u * radius, middle[1] + v * radius, 0]);
    fill({ corners: top, normal: [0, 0, 1], colour: [0.55, 0.6, 0.56] });
    // A square hides nothing that stands on it, however near its middle is.
    const order = (/** @type {Face} */ { corners, isGround }) =>
      Math.hypot(...plus(mean(corners), eye, -1)) + (isGround ? 10 * radius : 0);
    const facing = this.#faces.filter(
      ({ corners, normal }) => dot(plus(eye, corners[0], -1), normal) > 0,
    );
    facing
      .map((face) => ({ face, order: order(face) }))
      .sort((a, b) => b.order - a.order)
      .forEach(({ face }) => fill(face));
  }
}
