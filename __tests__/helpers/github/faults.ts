import type { ServerResponse } from 'node:http';

/** Answers a request wrongly. `work` does what the request asked for, and gives the right answer. */
export type Fault = (response: ServerResponse, work: () => Promise<any>, isGraphql: boolean) => Promise<void> | void;

export function send(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response
    .writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers })
    .end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** Answers with a status and a message, as the REST API does. */
export const failWith =
  (status: number, message = 'Refused', headers = {}): Fault =>
  (response) =>
    send(response, status, { message }, headers);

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
  'a 500': failWith(500, 'Server Error'),
  'a 502 after the work was done': async (response, work) => {
    await work();
    send(response, 502, '<html>Bad Gateway</html>', { 'content-type': 'text/html' });
  },
  'cut-off JSON': async (response, work) => send(response, 200, JSON.stringify(await work()).slice(0, -2)),
  'the primary rate limit': primaryLimit(0),
  'the secondary rate limit': failWith(403, 'You have exceeded a secondary rate limit.', { 'retry-after': '3' }),
  'partial data': async (response, work, isGraphql) => {
    if (!isGraphql) return void response.destroy();
    const { data } = await work();
    const repository = data.repository && { ...data.repository, [Object.keys(data.repository).at(-1)!]: null };
    send(response, 200, {
      data: { ...data, repository },
      errors: [{ message: 'Something went wrong while executing your query.' }],
    });
  },
};
