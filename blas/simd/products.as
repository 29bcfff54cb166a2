// The BLAS routines in WebAssembly SIMD, four numbers at a time. This is AssemblyScript: after a change, run
// `deno task kernels`. Matrices are row-major, a `usize` is an address, and sizes and strides count bytes.

const FLOAT: usize = 4;
const QUAD: usize = 16;

@inline function sumOfLanes(v: v128): f32 {
  const halves = f32x4.add(v, f32x4.shuffle(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

@inline function multiplyAdd(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

@inline function add(to: usize, term: f32): void {
  store<f32>(to, load<f32>(to) + term);
}

@inline function addQuad(to: usize, factor: v128, terms: v128): void {
  v128.store(to, multiplyAdd(v128.load(to), factor, terms));
}

// y *= beta. As in BLAS, a factor of zero overwrites whatever was there, NaN included.
export function scale(beta: f32, y: usize, size: usize): void {
  if (beta == 0) memory.fill(y, 0, size);
  else if (beta != 1) {
    const end = y + size;
    for (; y + QUAD <= end; y += QUAD) v128.store(y, f32x4.mul(f32x4.splat(beta), v128.load(y)));
    for (; y < end; y += FLOAT) store<f32>(y, beta * load<f32>(y));
  }
}

// y += alpha x
@inline export function axpy(alpha: f32, x: usize, y: usize, size: usize): void {
  const factor = f32x4.splat(alpha);
  const end = x + size;
  for (; x + 4 * QUAD <= end; x += 4 * QUAD, y += 4 * QUAD) {
    v128.store(y, multiplyAdd(v128.load(y), factor, v128.load(x)));
    v128.store(y, multiplyAdd(v128.load(y, 16), factor, v128.load(x, 16)), 16);
    v128.store(y, multiplyAdd(v128.load(y, 32), factor, v128.load(x, 32)), 32);
    v128.store(y, multiplyAdd(v128.load(y, 48), factor, v128.load(x, 48)), 48);
  }
  for (; x + QUAD <= end; x += QUAD, y += QUAD) addQuad(y, factor, v128.load(x));
  for (; x < end; x += FLOAT, y += FLOAT) add(y, alpha * load<f32>(x));
}

// A += alpha x yᵀ
export function ger(alpha: f32, x: usize, y: usize, a: usize, rows: usize, width: usize): void {
  for (; rows > 0; rows--, x += FLOAT, a += width) axpy(alpha * load<f32>(x), y, a, width);
}

// `ger` for a strip of A a few quads wide, whose rows lie `stride` apart.
export function gerStrip(alpha: f32, x: usize, y: usize, a: usize, stride: usize, rows: usize, width: usize): void {
  const factor = f32x4.splat(alpha), end = x + rows * FLOAT;
  for (let at: usize = 0; at < width; at += QUAD) {
    const terms = v128.load(y + at);
    for (let from = x, to = a + at; from < end; from += FLOAT, to += stride) {
      addQuad(to, f32x4.mul(factor, v128.load32_splat(from)), terms);
    }
  }
}

// y += alpha A x, four rows at a time so that they share the loads of x.
export function addDots(alpha: f32, a: usize, x: usize, y: usize, rows: usize, width: usize): void {
  const whole = width & ~(QUAD - 1);
  for (let row: usize = 0; row < rows; row += 4, a += 4 * width, y += QUAD) {
    // Beyond the last row, the first is read again and its sum dropped.
    const left = rows - row;
    const a1 = left > 1 ? a + width : a, a2 = left > 2 ? a1 + width : a, a3 = left > 3 ? a2 + width : a;
    let s0 = f32x4.splat(0), s1 = s0, s2 = s0, s3 = s0;
    for (let at: usize = 0; at < whole; at += QUAD) {
      const part = v128.load(x + at);
      s0 = multiplyAdd(s0, part, v128.load(a + at));
      s1 = multiplyAdd(s1, part, v128.load(a1 + at));
      s2 = multiplyAdd(s2, part, v128.load(a2 + at));
      s3 = multiplyAdd(s3, part, v128.load(a3 + at));
    }
    let t0 = sumOfLanes(s0), t1 = sumOfLanes(s1), t2 = sumOfLanes(s2), t3 = sumOfLanes(s3);
    for (let at = whole; at < width; at += FLOAT) {
      const part = load<f32>(x + at);
      t0 += part * load<f32>(a + at);
      t1 += part * load<f32>(a1 + at);
      t2 += part * load<f32>(a2 + at);
      t3 += part * load<f32>(a3 + at);
    }
    add(y, alpha * t0);
    if (left > 1) add(y + FLOAT, alpha * t1);
    if (left > 2) add(y + 2 * FLOAT, alpha * t2);
    if (left > 3) add(y + 3 * FLOAT, alpha * t3);
  }
}

// y += alpha Aᵀ x, where A's rows lie `stride` apart and x's numbers `step` apart.
export function addRows(
  alpha: f32, a: usize, stride: usize, x: usize, step: usize, y: usize, rows: usize, width: usize,
): void {
  for (; rows >= 4; rows -= 4, a += 4 * stride, x += 4 * step) {
    const x0 = alpha * load<f32>(x), x1 = alpha * load<f32>(x + step);
    const x2 = alpha * load<f32>(x + 2 * step), x3 = alpha * load<f32>(x + 3 * step);
    const f0 = f32x4.splat(x0), f1 = f32x4.splat(x1), f2 = f32x4.splat(x2), f3 = f32x4.splat(x3);
    const a1 = a + stride, a2 = a1 + stride, a3 = a2 + stride;
    let at: usize = 0;
    for (; at + QUAD <= width; at += QUAD) {
      const first = multiplyAdd(f32x4.mul(f0, v128.load(a + at)), f1, v128.load(a1 + at));
      const second = multiplyAdd(f32x4.mul(f2, v128.load(a2 + at)), f3, v128.load(a3 + at));
      v128.store(y + at, f32x4.add(v128.load(y + at), f32x4.add(first, second)));
    }
    for (; at < width; at += FLOAT) {
      add(y + at, x0 * load<f32>(a + at) + x1 * load<f32>(a1 + at) + (x2 * load<f32>(a2 + at) + x3 * load<f32>(a3 + at)));
    }
  }
  for (; rows > 0; rows--, a += stride, x += step) axpy(alpha * load<f32>(x), a, y, width);
}

// C += alpha A B, where A's element (r, k) lies at a + r rowStep + k innerStep.
export function gemm(
  alpha: f32, a: usize, rowStep: usize, innerStep: usize, b: usize, c: usize,
  rows: usize, inner: usize, width: usize,
): void {
  const blockRows = rows & ~3, blockWidth = width & ~(2 * QUAD - 1);
  for (let row: usize = 0; row < blockRows; row += 4) {
    for (let at: usize = 0; at < blockWidth; at += 2 * QUAD) {
      addBlock(alpha, a + row * rowStep, rowStep, innerStep, b + at, c + row * width + at, inner, width);
    }
  }
  for (let row: usize = 0; row < rows; row++) {
    const done = row < blockRows ? blockWidth : 0;
    if (done == width) continue;
    addRows(alpha, b + done, width, a + row * rowStep, innerStep, c + row * width + done, inner, width - done);
  }
}

// Four rows and eight columns of `gemm`: as many sums as stay in registers.
function addBlock(
  alpha: f32, a: usize, rowStep: usize, innerStep: usize, b: usize, c: usize, inner: usize, width: usize,
): void {
  let l0 = f32x4.splat(0), l1 = l0, l2 = l0, l3 = l0, r0 = l0, r1 = l0, r2 = l0, r3 = l0;
  let a1 = a + rowStep, a2 = a1 + rowStep, a3 = a2 + rowStep;
  for (let k: usize = 0, end = inner * innerStep; k < end; k += innerStep, b += width) {
    const left = v128.load(b), right = v128.load(b, 16);
    let factor = v128.load32_splat(a + k);
    l0 = multiplyAdd(l0, factor, left);
    r0 = multiplyAdd(r0, factor, right);
    factor = v128.load32_splat(a1 + k);
    l1 = multiplyAdd(l1, factor, left);
    r1 = multiplyAdd(r1, factor, right);
    factor = v128.load32_splat(a2 + k);
    l2 = multiplyAdd(l2, factor, left);
    r2 = multiplyAdd(r2, factor, right);
    factor = v128.load32_splat(a3 + k);
    l3 = multiplyAdd(l3, factor, left);
    r3 = multiplyAdd(r3, factor, right);
  }
  const factor = f32x4.splat(alpha);
  addQuad(c, factor, l0);
  addQuad(c + QUAD, factor, r0);
  addQuad(c += width, factor, l1);
  addQuad(c + QUAD, factor, r1);
  addQuad(c += width, factor, l2);
  addQuad(c + QUAD, factor, r2);
  addQuad(c += width, factor, l3);
  addQuad(c + QUAD, factor, r3);
}

// B = Aᵀ
export function transpose(a: usize, b: usize, rows: usize, width: usize): void {
  const height = rows * FLOAT;
  for (const last = b + height; b < last; b += FLOAT) {
    for (let to = b, end = a + width; a < end; a += FLOAT, to += height) store<f32>(to, load<f32>(a));
  }
}
