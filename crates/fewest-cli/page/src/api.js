// The server's routes.

export class Fault extends Error {
  /** @param {{ error: string, line?: number, column?: number }} body */
  constructor({ error, line, column }) {
    super(error);
    this.line = line;
    this.column = column;
  }
}

/**
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal | null} signal
 */
async function call(route, body, signal) {
  const post = {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${route}`, { ...(body && post), signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Fault({ error: 'the server does not answer: is `fewest serve` still running?' });
  });
  if (!response.ok) throw new Fault(await response.json());
  return response;
}

/** @returns {Promise<Classic[]>} */
export async function classics() {
  return (await call('classics', undefined, null)).json();
}

/**
 * The positions along `moves`, less the first `skip`.
 * @param {Source & { moves: string[], skip: number }} request
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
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
  const reader = (await call('solve', request, signal)).body
    ?.pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = '';
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) {
      /** @type {Answer | Progress} */
      const report = JSON.parse(line);
      if (
        report.status === 'solved' ||
        report.status === 'unsolvable' ||
        report.status === 'gave_up'
      )
        return report;
      onProgress(report);
    }
  }
  throw new Fault({ error: 'the server stopped before it had an answer' });
}

/** One request of a kind at a time: starting another ends the last. */
export class Lane {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} task
   * @param {(fault: Fault) => void} onFault
   */
  async run(task, onFault) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted)
        onFault(error instanceof Fault ? error : new Fault({ error: String(error) }));
    }
  }
}
