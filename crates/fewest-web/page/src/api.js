// A function for each of the server's routes.

/** A request that failed, with the place of the mistake if it is in the text of a position. */
export class ApiError extends Error {
  /** @param {{ error: string, line?: number, column?: number }} body */
  constructor({ error, line, column }) {
    super(error);
    this.line = line;
    this.column = column;
  }
}

/**
 * Sends a POST request if there is a `body`, and otherwise a GET. Throws an ApiError if it fails.
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal | null} signal
 */
async function call(route, body, signal) {
  const headers = { 'Content-Type': 'application/json' };
  const post = { method: 'POST', headers, body: JSON.stringify(body) };
  const options = body ? { ...post, signal } : { signal };
  const response = await fetch(`api/${route}`, options).catch(() => {
    signal?.throwIfAborted();
    throw new ApiError({ error: 'the server does not answer: is `fewest serve` still running?' });
  });
  if (!response.ok) throw new ApiError(await response.json());
  return response;
}

/** @returns {Promise<Classic[]>} */
export async function classics() {
  return (await call('classics', undefined, null)).json();
}

/**
 * The start and the position after each of `moves`, without the first `skip` of those.
 * @param {Source & { moves: string[], skip: number }} request
 * @param {AbortSignal} signal
 * @returns {Promise<ReadResponse>}
 */
export async function read(request, signal) {
  return (await call('read', request, signal)).json();
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<{ text: string }>}
 */
export async function generate(request, signal) {
  return (await call('generate', request, signal)).json();
}

/**
 * Aborting `signal` closes the connection, and that ends the search.
 * @param {Source & { moves: string[], time_limit?: number }} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Answer>}
 */
export async function solve(request, signal, onProgress) {
  const { body } = await call('solve', request, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let partialLine = '';
  while (reader) {
    const { done, value } = await reader.read();
    if (done) break;
    const lines = (partialLine + value).split('\n');
    partialLine = lines.pop() ?? '';
    for (const line of lines) {
      /** @type {Answer | Progress} */
      const report = JSON.parse(line);
      if (report.status === 'waiting' || report.status === 'searching') onProgress(report);
      else return /** @type {Answer} */ (report);
    }
  }
  throw new ApiError({ error: 'the server stopped before it had an answer' });
}

/** Runs one task at a time: starting a task aborts the one before it. */
export class LatestTask {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} task
   * @param {(error: ApiError) => void} onError
   */
  async run(task, onError) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      onError(error instanceof ApiError ? error : new ApiError({ error: String(error) }));
    }
  }
}
