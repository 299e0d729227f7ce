#!/usr/bin/env node
var w=Object.create;var d=Object.defineProperty;var g=Object.getOwnPropertyDescriptor;var y=Object.getOwnPropertyNames;var E=Object.getPrototypeOf,k=Object.prototype.hasOwnProperty;var b=(e,t,o,s)=>{if(t&&typeof t=="object"||typeof t=="function")for(let r of y(t))!k.call(e,r)&&r!==o&&d(e,r,{get:()=>t[r],enumerable:!(s=g(t,r))||s.enumerable});return e};var n=(e,t,o)=>(o=e!=null?w(E(e)):{},b(t||!e||!e.__esModule?d(o,"default",{value:e,enumerable:!0}):o,e));var u=require("./chunk-6V5CQNR5.js"),a=require("./chunk-IRVRPUFJ.js"),f=require("node:stream/consumers"),v=`Keeps what coding agents load from a repository small, true and complete.

Usage: cold-start <command> [options]

  check     Check a branch or the working tree, as the Action checks a pull request
  context   Show what a fresh agent session loads
  record    Write a decision record in the repository's own format
  init      Add the workflow, a template prompt and a few lines of instructions
  replay    Run the check over recent merges, to see the noise before requiring it
  hook      Act as a Claude Code PreToolUse hook on \`gh pr create\` and \`gh pr edit\`

  cold-start <command> --help shows a command's options, and --version the version.

Exit status: 0 pass, 1 fail, 2 could not run.
`,i="  --repo DIR            The repository (default: the current folder)",l="  --config FILE         Use this configuration, not the base branch's",R=new Map(Object.entries({check:`Usage: cold-start check [options]

${i}
  --base REV            What the change will merge into (default: the default branch)
  --head REV            The change (default: the working tree)
  --title TEXT          The pull request's title
  --body-file FILE      Its description, or - for standard input
  --draft               It is a draft
  --author NAME         Its author
  --label NAME          One of its labels; may be repeated
  --all                 Treat old debt as new
${l}
  --fail-on LEVEL       error (default), warning or never
  --format FORMAT       text (default), markdown, json or sarif
  --judge-provider NAME anthropic or openai; the key comes from COLD_START_JUDGE_KEY
  --judge-model NAME    The judge's model
  --judge-url URL       The provider's base URL
`,context:`Usage: cold-start context [options]

${i}
  --head REV            The commit to read (default: the working tree)
  --agent NAME          claude (default), codex, gemini, copilot, cursor or windsurf
  --cwd DIR             Where the session starts, relative to the repository
  --format FORMAT       text (default) or json
`,record:`Usage: cold-start record "the decision, and why" [options]
       cold-start record --body-file FILE [options]

  --body-file FILE      Record each unrecorded decision of this description, or of - for standard input
${i}
  --base REV            The branch whose record numbers are taken (default: the default branch)
  --url URL             The pull request to link to
  --dry-run             Show the records, and write nothing
`,init:`Usage: cold-start init --action OWNER/REPO@REF [options]

  --action NAME         Where the Action is, as a workflow's \`uses:\` names it
  --hook                Also install the Claude Code hook
${i}
  --dry-run             Show the changes, and write nothing
`,replay:`Usage: cold-start replay [options]

  --last N              How many merges (default: 30)
${i}
  --base REV            The branch to replay (default: the default branch)
${l}
  --fail-on LEVEL       error (default), warning or never
  --format FORMAT       text (default) or json
`,hook:`Usage: cold-start hook

Reads a Claude Code PreToolUse event on standard input. If the command creates or edits a pull request, and the check
would fail on its description, denies it and hands back the errors. \`cold-start init --hook\` installs it.
`}));async function T(){try{const{tool_name:e,tool_input:t,cwd:o}=JSON.parse(await(0,f.text)(process.stdin)),s=t?.command;if(e!=="Bash"||typeof s!="string"||!/\bgh\s+pr\s+(create|new|edit)\b/.test(s))return 0;const{objectionTo:r}=await Promise.resolve().then(()=>n(require("./engine-BS4D7IAH.js"))),c=await r(s,typeof o=="string"?o:"."),m={hookEventName:"PreToolUse",permissionDecision:"deny",permissionDecisionReason:c};c!==void 0&&process.stdout.write(`${JSON.stringify({hookSpecificOutput:m})}
`)}catch(e){process.stderr.write(`cold-start: could not check, so the command goes ahead: ${JSON.stringify((0,a.messageOf)(e))}
`)}return 0}var h=new Map([["check",async e=>(await Promise.resolve().then(()=>n(require("./check-3EZO6X3W.js")))).run(e)],["context",async e=>(await Promise.resolve().then(()=>n(require("./engine-BS4D7IAH.js")))).context(e)],["record",async e=>(await Promise.resolve().then(()=>n(require("./engine-BS4D7IAH.js")))).record(e)],["init",async e=>(await Promise.resolve().then(()=>n(require("./engine-BS4D7IAH.js")))).init(e)],["replay",async e=>(await Promise.resolve().then(()=>n(require("./engine-BS4D7IAH.js")))).replay(e)],["hook",T]]);async function A([e,...t]){const o=[e,...t].some(r=>r==="--help"||r==="-h")||e==="help";if(o||e==="--version"||e==="-v")return process.stdout.write(o?R.get(e==="help"?t[0]??"":e??"")??v:`${u.VERSION}
`),0;const s=h.get(e??"");if(!s){const r=e===void 0?"No command was given":`${(0,a.code)(e)} is not a command`;throw new a.InputError(`${r}. Use one of ${[...h.keys()].join(", ")}, or --help.`)}return s(t)}function O(e){const t=e instanceof a.InputError?e.message:`Could not run: ${(0,a.messageOf)(e)}`;return process.stderr.write(`cold-start: ${(0,a.oneLine)(t).replaceAll("##[","## [")}
`),2}async function U(e){await Promise.all(p.map(t=>new Promise(o=>t.write("",o)))),process.exit(e)}var p=[process.stdout,process.stderr];for(const e of p)e.on("error",()=>{});A(process.argv.slice(2)).catch(O).then(U);
module.exports={...module.exports};
