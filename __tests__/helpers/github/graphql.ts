import { createRequire } from 'node:module';
import path from 'node:path';
import { buildClientSchema, graphql } from 'graphql';
import { HttpError, requireShortBody, requireWrite, type Account, type Comment, type State } from './state.js';

const introspection = createRequire(import.meta.url)(path.resolve('node_modules/@octokit/graphql-schema/schema.json'));
const schema = buildClientSchema(introspection.data ?? introspection, { assumeValid: true });
const LONGEST_TEXT = 512_000;

function connection<Item>(items: () => Item[]) {
  return ({ first, last, after }: { first?: number; last?: number; after?: string }) => {
    const size = first ?? last ?? 0;
    if (size < 1 || size > 100) throw new Error('You must provide a `first` or `last` value between 1 and 100.');
    const all = items();
    const start = last ? Math.max(all.length - last, 0) : Number(after ?? 0);
    const nodes = all.slice(start, start + size);
    return {
      nodes,
      pageInfo: {
        hasNextPage: start + size < all.length,
        endCursor: nodes.length > 0 ? String(start + nodes.length) : null,
      },
    };
  };
}

function gitObject(state: State, oid: string) {
  const type = state.repository.git('cat-file', '-t', oid);
  if (type === 'commit')
    return { __typename: 'Commit', oid, committedDate: () => state.repository.git('log', '-1', '--format=%cI', oid) };
  const bytes = state.repository.bytes('cat-file', 'blob', oid);
  const isBinary = bytes.subarray(0, 8000).includes(0);
  return {
    __typename: 'Blob',
    isBinary,
    byteSize: bytes.length,
    isTruncated: bytes.length > LONGEST_TEXT,
    text: isBinary ? null : bytes.toString('utf8', 0, LONGEST_TEXT),
  };
}

function rootFor(state: State, account: Account, serverUrl: string) {
  const url = `${serverUrl}/harbour/ferry`;
  const commentNode = ({ id, author, body }: Comment) => ({
    id: `node-${id}`,
    fullDatabaseId: String(id),
    body,
    author: { __typename: author.type, login: author.login },
    viewerDidAuthor: author.login === account.login && author.type === account.type,
  });
  const pullRequest = () => ({
    url: `${url}/pull/7`,
    title: state.title,
    body: state.body ?? '',
    isDraft: state.draft,
    author: { __typename: 'User', login: state.author },
    headRefName: state.headRef,
    headRefOid: () => state.oid(state.headRef),
    headRepository: { url },
    baseRefOid: () => state.repository.git('merge-base', state.baseRef, state.headRef),
    baseRef: { target: () => ({ __typename: 'Commit', oid: state.oid(state.baseRef) }) },
    labels: connection(() => state.labels.map((name) => ({ name }))),
    commits: connection(() => [{ commit: gitObject(state, state.oid(state.headRef)) }]),
    comments: connection(() => state.comments.map(commentNode)),
    reviewThreads: connection(() =>
      state.reviewComments.map((comment) => ({ comments: connection(() => [commentNode(comment)]) })),
    ),
  });
  return {
    viewer: { login: account.type === 'Bot' ? `${account.login}[bot]` : account.login },
    repository: ({ owner, name }: any) => {
      if (`${owner}/${name}` !== 'harbour/ferry') throw new HttpError(404, 'Could not resolve to a Repository.');
      return {
        url,
        object: ({ oid }: any) => {
          if (account.contents === 'none') throw new HttpError(403, 'Resource not accessible by integration');
          return gitObject(state, oid);
        },
        pullRequest: ({ number }: any) => {
          if (number !== 7) throw new HttpError(404, 'Could not resolve to a PullRequest.');
          return pullRequest();
        },
      };
    },
    updatePullRequestReviewComment: ({ input }: any) => {
      requireWrite(account);
      requireShortBody(input.body);
      state.reviewComments.find(({ id }) => `node-${id}` === input.pullRequestReviewCommentId)!.body = input.body;
      return {};
    },
  };
}

/** Runs an operation against GitHub's published schema. */
export async function runGraphql(state: State, account: Account, serverUrl: string, { query, variables }: any) {
  const { data, errors } = await graphql({
    schema,
    source: query,
    variableValues: variables,
    rootValue: rootFor(state, account, serverUrl),
  });
  const types: Record<number, string> = { 403: 'FORBIDDEN', 404: 'NOT_FOUND' };
  return {
    data,
    errors: errors?.map(({ message, originalError }) => ({
      message,
      type: types[(originalError as HttpError)?.status],
    })),
  };
}
