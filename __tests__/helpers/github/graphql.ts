import fs from 'node:fs';
import { buildClientSchema, execute, parse, validate, type DocumentNode, type GraphQLSchema } from 'graphql';
import { HttpError, requireShortBody, requireWrite, type Account, type Comment, type State } from './state.js';

const MAX_TEXT_BYTES = 512_000;

let schema: GraphQLSchema | undefined;
const validated = new Map<string, DocumentNode>();

function loadSchema() {
  const introspection = JSON.parse(fs.readFileSync('node_modules/@octokit/graphql-schema/schema.json', 'utf8'));
  return buildClientSchema(introspection.data ?? introspection, { assumeValid: true });
}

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
  const { type, bytes } = state.git.object(oid);
  if (type === 'commit') {
    const seconds = Number(/^committer .* (\d+) \S+$/m.exec(bytes.toString())![1]);
    return { __typename: 'Commit', oid, committedDate: new Date(seconds * 1000).toISOString() };
  }
  const isBinary = bytes.subarray(0, 8000).includes(0);
  return {
    __typename: 'Blob',
    isBinary,
    byteSize: bytes.length,
    isTruncated: bytes.length > MAX_TEXT_BYTES,
    text: isBinary ? null : bytes.toString('utf8', 0, MAX_TEXT_BYTES),
  };
}

function rootFor(state: State, account: Account, serverUrl: string) {
  const url = `${serverUrl}/harbour/ferry`;
  const commentNode = ({ id, author, body }: Comment) => ({
    id: `node-${id}`,
    fullDatabaseId: String(id),
    body,
    author: author && { __typename: author.type, login: author.login },
    // The Action must also know an app's comments by their author, so this does not help with those of `ferry-app`.
    viewerDidAuthor: author?.login === account.login && author.type === account.type && account.login !== 'ferry-app',
  });
  const pullRequest = () => ({
    url: `${url}/pull/7`,
    title: state.title,
    body: state.body ?? '',
    isDraft: state.draft,
    author: state.author === null ? null : { __typename: 'User', login: state.author },
    headRefName: state.headRef,
    headRefOid: () => state.oid(state.headRef),
    headRepository: state.forkUrl === null ? null : { url: state.forkUrl ?? url },
    baseRefOid: () => state.git.mergeBase(state.oid(state.baseRef), state.oid(state.headRef)),
    baseRef: state.isBaseDeleted ? null : { target: () => ({ __typename: 'Commit', oid: state.oid(state.baseRef) }) },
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
  schema ??= loadSchema();
  if (!validated.has(query)) {
    const document = parse(query);
    const errors = validate(schema, document);
    if (errors.length > 0) return { errors };
    validated.set(query, document);
  }
  state.git.preload(query.match(/(?<=")[\da-f]{40}(?=")/g) ?? []);
  const { data, errors } = await execute({
    schema,
    document: validated.get(query)!,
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
