var f=Object.defineProperty;var R=Object.getOwnPropertyDescriptor;var A=Object.getOwnPropertyNames;var M=Object.prototype.hasOwnProperty;var j=(t,e)=>{for(var o in e)f(t,o,{get:e[o],enumerable:!0})},q=(t,e,o,i)=>{if(e&&typeof e=="object"||typeof e=="function")for(let n of A(e))!M.call(t,n)&&n!==o&&f(t,n,{get:()=>e[n],enumerable:!(i=R(e,n))||i.enumerable});return t};var I=t=>q(f({},"__esModule",{value:!0}),t);var C={};j(C,{HOOK_COMMAND:()=>x,TEMPLATE_PROMPT:()=>S,UNKNOWN_ACTION:()=>g,WORKFLOW_PATH:()=>T,instructionLines:()=>E,readText:()=>w,renderInit:()=>_,renderRecord:()=>O,workflowText:()=>k,writeEdits:()=>b});module.exports=I(C);var v=require("./chunk-CZQVMRFM.js"),d=require("./chunk-RYS75FYK.js"),p=require("./chunk-EQEDZGEA.js"),$=require("node:buffer"),s=require("node:fs"),l=require("node:path");function m(t,e){const o=(0,s.realpathSync)(t),i=(0,l.join)(o,e);let n=i;for(;!(0,s.lstatSync)(n,{throwIfNoEntry:!1});)n=(0,l.dirname)(n);if(!(0,s.existsSync)(n)||!((0,s.realpathSync)(n)+l.sep).startsWith(o+l.sep))throw new p.InputError(`${(0,d.code)(e)} lies behind a link that leads nowhere, or out of the repository. Replace the link.`);return i}function w(t,e){const o=m(t,e);if(!(0,s.existsSync)(o))return;const i=(0,s.readFileSync)(o);if(!(0,$.isUtf8)(i))throw new p.InputError(`${(0,d.code)(e)} is not UTF-8, and adding to it would damage it. Save it as UTF-8.`);return i.toString()}function b(t,e,{dryRun:o}){const i=(0,v.applyEdits)(e,r=>w(t,r)),n=i.map(r=>({...r,from:m(t,r.path),to:m(t,r.movedTo??r.path)})),a=n.find(({from:r,to:c})=>r!==c&&(0,s.existsSync)(c));if(a)throw new p.InputError(`${(0,d.code)(a.movedTo??"")} exists, so nothing was changed. Move it away first.`);for(const{before:r,after:c,from:h,to:u}of o?[]:n)(0,s.mkdirSync)((0,l.dirname)(u),{recursive:!0}),h!==u&&(0,s.renameSync)(h,u),(0,s.writeFileSync)(u,c,{flag:r===void 0?"wx":"w"});return i}var T=".github/workflows/cold-start.yml",g="OWNER/cold-start@v1";function k(t){return`name: Cold Start
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled, ready_for_review]
  merge_group:
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: cold-start-\${{ github.event.pull_request.number || github.ref }}
jobs:
  cold-start:
    runs-on: ubuntu-latest
    steps:
      - uses: ${t}
`}var S=`## Decisions

<!-- For each choice that should outlast this pull request, add a line below this comment:
Decision: what you chose, and why
Then record it in the agent instructions or in a decision record. Leave this section empty if there is none. -->
`;function E(t){return`- In a pull-request description, state each lasting choice on its own line: \`Decision: <what>, because <why>\`.
- Record it in the same pull request: a short rule goes in this file, and anything longer goes in \`${t}\`.
`}var x="if command -v cold-start >/dev/null; then cold-start hook; fi";function O({alreadyRecorded:t},e,o){return t.map(({text:a,where:r})=>`Already recorded${r?` in ${(0,d.oneLine)((0,d.location)(r.path,r.line))}`:""}: ${(0,d.oneLine)(a)}
`).join("")+y(e,o)||"Found no decision in the description. Mark one with a `Decision:` line.\n"}function _({linesWithoutRoom:t,hasPlaceholder:e},o,i){const n="The instructions have no room within their budget. Trim them, and run this again to add:",a=`The workflow cannot run yet: ${g} is a placeholder.`;return[t===void 0?"":`${n}
${t}
`,y(o,i)||`Nothing to change: Cold Start is set up here.
`,e?`${a} Run this again with --action owner/repo@ref.
`:""].join("")}function y(t,{colors:e,dryRun:o}){const[i,n]=o?["Would create","Would add to"]:["Created","Added to"];return t.map(({path:r,before:c,after:h})=>{const u=e.bold(`${c===void 0?i:n} ${(0,d.oneLine)(r)}`),F=W(c??"",h).map(N=>e.green(`  + ${(0,d.printable)(N)}`.trimEnd()));return`${[u,...F].join(`
`)}

`}).join("")}function W(t,e){const[o,i]=[t.trimEnd().split(/\r?\n/),e.trimEnd().split(/\r?\n/)],n=Math.max(i.findIndex((r,c)=>r!==o[c]),0);let a=i.length;for(let r=o.length;r>n&&a>n&&i[a-1]===o[r-1];r-=1)a-=1;return i.slice(n,a)}
