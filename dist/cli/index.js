#!/usr/bin/env node
import{createRequire as x}from"module";var T={9896:(t=>{t.exports=x(import.meta.url)("fs")}),4573:(t=>{t.exports=x(import.meta.url)("node:buffer")}),1421:(t=>{t.exports=x(import.meta.url)("node:child_process")}),7598:(t=>{t.exports=x(import.meta.url)("node:crypto")}),3024:(t=>{t.exports=x(import.meta.url)("node:fs")}),6760:(t=>{t.exports=x(import.meta.url)("node:path")}),8321:(t=>{t.exports=x(import.meta.url)("node:stream/consumers")}),7975:(t=>{t.exports=x(import.meta.url)("node:util")}),2600:((t,n,e)=>{e.d(n,{_:()=>a,u:()=>l});const l=`Keeps what coding agents load from a repository small, true and complete.

Usage: cold-start <command> [options]

  check     Check a branch or the working tree, as the Action checks a pull request
  context   Show what a fresh agent session loads
  record    Write a decision record in the repository's own format
  init      Add the workflow, a template prompt and a few lines of instructions
  replay    Run the check over recent merges, to see the noise before requiring it
  hook      Act as a Claude Code PreToolUse hook on \`gh pr create\` and \`gh pr edit\`

  cold-start <command> --help shows a command's options, and --version the version.

Exit status: 0 pass, 1 fail, 2 could not run.
`,s="  --repo DIR            The repository (default: the current folder)",r="  --config FILE         Use this configuration, not the base branch's",a=new Map(Object.entries({check:`Usage: cold-start check [options]

${s}
  --base REV            What the change will merge into (default: the default branch)
  --head REV            The change (default: the working tree)
  --title TEXT          The pull request's title
  --body-file FILE      Its description, or - for standard input
  --draft               It is a draft
  --author NAME         Its author
  --label NAME          One of its labels; may be repeated
  --all                 Treat old debt as new
${r}
  --fail-on LEVEL       error (default), warning or never
  --format FORMAT       text (default), markdown, json or sarif
  --judge-provider NAME anthropic or openai; the key comes from COLD_START_JUDGE_KEY
  --judge-model NAME    The judge's model
  --judge-url URL       The provider's base URL
`,context:`Usage: cold-start context [options]

${s}
  --head REV            The commit to read (default: the working tree)
  --agent NAME          claude (default), codex, gemini, copilot, cursor or windsurf
  --cwd DIR             Where the session starts, relative to the repository
  --format FORMAT       text (default) or json
`,record:`Usage: cold-start record "the decision, and why" [options]
       cold-start record --body-file FILE [options]

  --body-file FILE      Record each unrecorded decision of this description, or of - for standard input
${s}
  --base REV            The branch whose record numbers are taken (default: the default branch)
  --url URL             The pull request to link to
  --dry-run             Show the records, and write nothing
`,init:`Usage: cold-start init --action OWNER/REPO@REF [options]

  --action NAME         Where the Action is, as a workflow's \`uses:\` names it
  --hook                Also install the Claude Code hook
${s}
  --dry-run             Show the changes, and write nothing
`,replay:`Usage: cold-start replay [options]

  --last N              How many merges (default: 30)
${s}
  --base REV            The branch to replay (default: the default branch)
${r}
  --fail-on LEVEL       error (default), warning or never
  --format FORMAT       text (default) or json
`,hook:`Usage: cold-start hook

Reads a Claude Code PreToolUse event on standard input. If the command creates or edits a pull request, and the check
would fail on its description, denies it and hands back the errors. \`cold-start init --hook\` installs it.
`}))}),8723:((t,n,e)=>{e.a(t,async(l,s)=>{try{var r=e(5071),a=e(6878),f=e(4387),i=e(2600);const b=new Map([["check",()=>Promise.all([e.e(749),e.e(163),e.e(39),e.e(249),e.e(148)]).then(e.bind(e,5148))],["context",()=>Promise.all([e.e(749),e.e(163),e.e(857)]).then(e.bind(e,3857))],["record",()=>Promise.all([e.e(749),e.e(163),e.e(39),e.e(974)]).then(e.bind(e,8974))],["init",()=>Promise.all([e.e(749),e.e(163),e.e(39),e.e(249),e.e(183)]).then(e.bind(e,9183))],["replay",()=>Promise.all([e.e(749),e.e(163),e.e(39),e.e(249),e.e(133)]).then(e.bind(e,9133))],["hook",()=>e.e(420).then(e.bind(e,3420))]]);async function m([h,...g]){const w=[h,...g].some(p=>p==="--help"||p==="-h")||h==="help";if(w||h==="--version"||h==="-v")return process.stdout.write(w?i._.get(h==="help"?g[0]??"":h??"")??i.u:`${f.x}
`),0;const v=b.get(h??"");if(!v){const p=h===void 0?"No command was given":`${(0,a.aY)(h)} is not a command`;throw new r.d(`${p}. Use one of ${[...b.keys()].join(", ")}, or --help.`)}return(await v()).run(g)}process.stdout.on("error",()=>{});try{process.exitCode=await m(process.argv.slice(2))}catch(h){const g=h instanceof r.d?h.message:`Could not run: ${(0,r.b)(h)}`;process.stderr.write(`cold-start: ${(0,a.TN)(g).replaceAll("##[","## [")}
`),process.exitCode=2}s()}catch(b){s(b)}},1)}),5071:((t,n,e)=>{e.d(n,{b:()=>s,d:()=>l});class l extends Error{}function s(r){return(r instanceof Error?r.message:String(r)).trim().split(`
`)[0]??""}}),6878:((t,n,e)=>{e.d(n,{E5:()=>v,TN:()=>r,U9:()=>h,aY:()=>i,ai:()=>m,bT:()=>f,g$:()=>s,ik:()=>b,jt:()=>g,ml:()=>a,p_:()=>w,sK:()=>p});const l=/[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;function s(o){return o.replace(l,"\uFFFD")}function r(o){return s(o.replace(/\s+/g," ")).trim()}function a(o,u){return o.length<=u?o:`${o.slice(0,u-1).replace(/[\uD800-\uDBFF]$/,"").trimEnd()}\u2026`}function f(o,u){const c=(o.match(/`+/g)??[]).reduce((y,R)=>Math.max(y,R.length),0);return"`".repeat(Math.max(u,c+1))}function i(o,u=160){const c=a(r(o),u)||"\u2026",y=f(c,1),R=c.includes("`")?" ":"";return y+R+c+R+y}function b(o,u){return u===null?o:`${o}:${u}`}function m(o){return String(Math.round(o)).replace(/\B(?=(\d{3})+$)/g,",")}function h(o,u,c=`${u}s`){return`${m(o)} ${o===1?u:c}`}function g(o){return`\u2248${h(o,"token")}`}function w(o,u=3){const c=o.length>u?[...o.slice(0,u),`${m(o.length-u)} more`]:o;return c.length<2?c.join(""):`${c.slice(0,-1).join(", ")} and ${c.at(-1)??""}`}function v(o,u=3){return w(o.map(c=>i(c)),u)}function p(o){return o.charAt(0).toUpperCase()+o.slice(1)}}),4387:((t,n,e)=>{e.d(n,{x:()=>s});const s={rE:"1.0.0"}.rE})},$={};function d(t){var n=$[t];if(n!==void 0)return n.exports;var e=$[t]={exports:{}},l=!0;try{T[t](e,e.exports,d),l=!1}finally{l&&delete $[t]}return e.exports}d.m=T,typeof d<"u"&&(d.ab=decodeURIComponent(new URL(".",import.meta.url).pathname).slice(import.meta.url.match(/^file:\/\/\/\w:/)?1:0,-1)+"/"),(()=>{var t=typeof Symbol=="function"?Symbol("webpack queues"):"__webpack_queues__",n=typeof Symbol=="function"?Symbol("webpack exports"):"__webpack_exports__",e=typeof Symbol=="function"?Symbol("webpack error"):"__webpack_error__",l=r=>{r&&r.d<1&&(r.d=1,r.forEach(a=>a.r--),r.forEach(a=>a.r--?a.r++:a()))},s=r=>r.map(a=>{if(a!==null&&typeof a=="object"){if(a[t])return a;if(a.then){var f=[];f.d=0,a.then(m=>{i[n]=m,l(f)},m=>{i[e]=m,l(f)});var i={};return i[t]=m=>m(f),i}}var b={};return b[t]=m=>{},b[n]=a,b});d.a=(r,a,f)=>{var i;f&&((i=[]).d=-1);var b=new Set,m=r.exports,h,g,w,v=new Promise((p,o)=>{w=o,g=p});v[n]=m,v[t]=p=>(i&&p(i),b.forEach(p),v.catch(o=>{})),r.exports=v,a(p=>{h=s(p);var o,u=()=>h.map(y=>{if(y[e])throw y[e];return y[n]}),c=new Promise(y=>{o=()=>y(u),o.r=0;var R=E=>E!==i&&!b.has(E)&&(b.add(E),E&&!E.d&&(o.r++,E.push(o)));h.map(E=>E[t](R))});return o.r?c:u()},p=>(p?w(v[e]=p):g(m),l(i))),i&&i.d<0&&(i.d=0)}})(),d.d=(t,n)=>{for(var e in n)d.o(n,e)&&!d.o(t,e)&&Object.defineProperty(t,e,{enumerable:!0,get:n[e]})},d.f={},d.e=t=>Promise.all(Object.keys(d.f).reduce((n,e)=>(d.f[e](t,n),n),[])),d.u=t=>""+t+".index.js",d.o=(t,n)=>Object.prototype.hasOwnProperty.call(t,n),d.r=t=>{typeof Symbol<"u"&&Symbol.toStringTag&&Object.defineProperty(t,Symbol.toStringTag,{value:"Module"}),Object.defineProperty(t,"__esModule",{value:!0})},(()=>{var t={792:0},n=e=>{var{ids:l,modules:s,runtime:r}=e,a,f,i=0;for(a in s)d.o(s,a)&&(d.m[a]=s[a]);for(r&&r(d);i<l.length;i++)f=l[i],d.o(t,f)&&t[f]&&t[f][0](),t[l[i]]=0};d.f.j=(e,l)=>{var s=d.o(t,e)?t[e]:void 0;if(s!==0)if(s)l.push(s[1]);else{var r=import("./"+d.u(e)).then(n,a=>{throw t[e]!==0&&(t[e]=void 0),a}),r=Promise.race([r,new Promise(a=>s=t[e]=[a])]);l.push(s[1]=r)}}})();var S=d(8723);S=await S;
