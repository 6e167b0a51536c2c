// A function for each of the server's routes.

/** A request that failed, with the place of the mistake if it is in a text or in a list of moves. */
export class ApiError extends Error {
  /** @param {{ error: string, line?: number, column?: number, move?: number }} body */
  constructor({ error, line, column, move }) {
    super(error);
    this.line = line;
    this.column = column;
    this.move = move;
  }
}

/** A request that got no answer, and so is worth repeating. */
export class ConnectionError extends ApiError {
  constructor() {
    super({ error: 'The server does not answer. Start “fewest serve” again, and then retry.' });
  }
}

/**
 * Waits for a part of a request, which can fail only if it is aborted or the connection breaks.
 * @template T
 * @param {Promise<T>} transfer
 * @param {AbortSignal} signal
 */
async function received(transfer, signal) {
  const result = await transfer.catch(() => {
    signal.throwIfAborted();
    throw new ConnectionError();
  });
  signal.throwIfAborted();
  return result;
}

/**
 * Sends a POST request if there is a `body`, and otherwise a GET. Throws an ApiError if it fails.
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 */
async function send(route, body, signal) {
  const headers = { 'Content-Type': 'application/json' };
  const options = body ? { method: 'POST', headers, body: JSON.stringify(body) } : {};
  const response = await received(fetch(`api/${route}`, { ...options, signal }), signal);
  if (!response.ok) throw new ApiError(await received(response.json(), signal));
  return response;
}

/**
 * Like `send`, for a route whose response is one JSON value.
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 */
async function call(route, body, signal) {
  return received((await send(route, body, signal)).json(), signal);
}

/** @type {(signal: AbortSignal) => Promise<Classic[]>} */
export const classics = (signal) => call('classics', undefined, signal);

/**
 * The start and the position after each of the moves, without the first `skip` of those.
 * @type {(request: Source & { moves?: string[], skip?: number }, signal: AbortSignal) => Promise<ReadResponse>}
 */
export const read = (request, signal) => call('read', request, signal);

/**
 * Like `read`, but it leaves out the first illegal move and all that follow.
 * @param {PlayedSource} source
 * @param {AbortSignal} signal
 */
export async function readLegalPart(source, signal) {
  try {
    return await read(source, signal);
  } catch (error) {
    if (!(error instanceof ApiError) || !error.move) throw error;
    return read({ ...source, moves: source.moves.slice(0, error.move - 1) }, signal);
  }
}

/** @type {(request: object, signal: AbortSignal) => Promise<{ text: string }>} */
export const generate = (request, signal) => call('generate', request, signal);

/** @type {(request: PlayedSource, signal: AbortSignal) => Promise<{ answer: Answer, moves: string[] }>} */
export const hint = (request, signal) => call('hint', request, signal);

/** @type {(request: PlayedSource, signal: AbortSignal) => Promise<Review>} */
export const review = (request, signal) => call('review', request, signal);

/** @type {(request: Source, signal: AbortSignal) => Promise<JudgeResponse>} */
export const judge = (request, signal) => call('judge', request, signal);

/**
 * Makes a search end with the best solution that it has found.
 * @type {(search: number, signal: AbortSignal) => Promise<void>}
 */
export const stop = (search, signal) => call('stop', { search }, signal);

/**
 * Aborting `signal` closes the connection, and that ends the search.
 * @param {PlayedSource & { time_limit?: number, present_round_only: boolean }} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Answer>}
 */
export async function solve(request, signal, onProgress) {
  const { body } = await send('solve', request, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let partialLine = '';
  while (reader) {
    const { done, value } = await received(reader.read(), signal);
    if (done) break;
    const lines = (partialLine + value).split('\n');
    partialLine = lines.pop() ?? '';
    for (const line of lines) {
      /** @type {Answer | Progress | { error: string }} */
      const report = JSON.parse(line);
      if ('error' in report) throw new ApiError(report);
      if (report.status === 'waiting' || report.status === 'searching') onProgress?.(report);
      else return /** @type {Answer} */ (report);
    }
  }
  throw new ConnectionError();
}
