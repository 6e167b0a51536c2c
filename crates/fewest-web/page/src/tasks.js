// Two ways to order tasks that wait for the server.

import { ApiError, ConnectionError } from './api.js';

/**
 * @typedef {(signal: AbortSignal) => unknown} Task
 * @typedef {(error: ApiError, retry?: () => void) => void} OnError There is a way to `retry` if the
 *   server did not answer.
 */

/**
 * @param {unknown} error
 * @param {OnError} onError
 * @param {() => void} retry
 */
function report(error, onError, retry) {
  if (!(error instanceof ApiError)) throw error;
  onError(error, error instanceof ConnectionError ? retry : undefined);
}

/** Runs one task at a time: starting a task aborts the one before it. */
export class LatestTask {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /**
   * @param {Task} task
   * @param {OnError} onError
   */
  async run(task, onError) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) report(error, onError, () => this.run(task, onError));
    }
  }
}

/** Runs every task, in order: each starts when the one before it has ended. */
export class TaskQueue {
  /** @type {Task[]} The first of these is running. */
  #tasks = [];
  #controller = new AbortController();
  #onError;

  /** @param {OnError} onError A task that fails ends those after it, and a retry repeats them all. */
  constructor(onError) {
    this.#onError = onError;
  }

  /** @param {Task} task */
  add(task) {
    this.#tasks.push(task);
    if (this.#tasks.length === 1) this.#runAll(this.#tasks, this.#controller.signal);
  }

  clear() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#tasks = [];
  }

  /**
   * @param {Task[]} tasks
   * @param {AbortSignal} signal
   */
  async #runAll(tasks, signal) {
    try {
      while (tasks[0] && !signal.aborted) {
        await tasks[0](signal);
        tasks.shift();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.clear();
      report(error, this.#onError, () => tasks.forEach((task) => this.add(task)));
    }
  }
}

/**
 * Waits, and fails if `signal` was aborted meanwhile.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function delay(milliseconds, signal) {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  signal.throwIfAborted();
}
