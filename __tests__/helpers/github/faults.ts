import type { ServerResponse } from 'node:http';

/** Answers a request wrongly. `work` does what the request asked for, and gives the right answer. */
export type Fault = (response: ServerResponse, work: () => Promise<any>, isGraphql: boolean) => Promise<void> | void;

export function send(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response
    .writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers })
    .end(typeof body === 'string' ? body : JSON.stringify(body));
}

// Asking for no wait keeps the tests quick without a switch in the product.
const AT_ONCE = { 'retry-after': '0' };

export function primaryLimit(resetInSeconds: number): Fault {
  return (response, _work, isGraphql) => {
    const headers = {
      'x-ratelimit-remaining': '0',
      'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + resetInSeconds),
    };
    if (isGraphql) send(response, 200, { errors: [{ type: 'RATE_LIMIT', message: 'API limit exceeded' }] }, headers);
    else send(response, 403, { message: 'API rate limit exceeded for installation' }, headers);
  };
}

export const FAULTS: Record<string, Fault> = {
  'a 500': (response) => send(response, 500, { message: 'Server Error' }, AT_ONCE),
  'a 502 after the work was done': async (response, work) => {
    await work();
    send(response, 502, '<html>Bad Gateway</html>', { ...AT_ONCE, 'content-type': 'text/html' });
  },
  'a time-out': () => {},
  'cut-off JSON': async (response, work) => send(response, 200, JSON.stringify(await work()).slice(0, -2)),
  'the primary rate limit': primaryLimit(0),
  'the secondary rate limit': (response) =>
    send(response, 403, { message: 'You have exceeded a secondary rate limit.' }, AT_ONCE),
  'partial data': async (response, work, isGraphql) => {
    if (!isGraphql) return void response.destroy();
    const { data } = await work();
    const repository = data.repository && { ...data.repository, [Object.keys(data.repository).at(-1)!]: null };
    send(
      response,
      200,
      { data: { ...data, repository }, errors: [{ message: 'Something went wrong while executing your query.' }] },
      AT_ONCE,
    );
  },
};
