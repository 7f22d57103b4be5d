import agentPlugin from "./agent-plugin.ts";
import agentsmd from "./agentsmd.ts";
import agentsskills from "./agentsskills.ts";
import aiassistant from "./aiassistant.ts";
import amp from "./amp.ts";
import androidstudio from "./androidstudio.ts";
import antigravityCli from "./antigravity-cli.ts";
import antigravityIde from "./antigravity-ide.ts";
import antigravityPlugin from "./antigravity-plugin.ts";
import augmentcodeLegacy from "./augmentcode-legacy.ts";
import augmentcodePlugin from "./augmentcode-plugin.ts";
import augmentcode from "./augmentcode.ts";
import bb from "./bb.ts";
import bob from "./bob.ts";
import claudecodeLegacy from "./claudecode-legacy.ts";
import claudecodePlugin from "./claudecode-plugin.ts";
import claudecode from "./claudecode.ts";
import cline from "./cline.ts";
import codebuddy from "./codebuddy.ts";
import codebuff from "./codebuff.ts";
import codewhale from "./codewhale.ts";
import codexcli from "./codexcli.ts";
import commandcode from "./commandcode.ts";
import continueDev from "./continue.ts";
import copilot from "./copilot.ts";
import copilotcli from "./copilotcli.ts";
import cortexcode from "./cortexcode.ts";
import crush from "./crush.ts";
import cursor from "./cursor.ts";
import deepagents from "./deepagents.ts";
import deepcode from "./deepcode.ts";
import devinPlugin from "./devin-plugin.ts";
import devin from "./devin.ts";
import dsh from "./dsh.ts";
import factorydroid from "./factorydroid.ts";
import firebender from "./firebender.ts";
import gajaecode from "./gajaecode.ts";
import geminicli from "./geminicli.ts";
import gitlabduo from "./gitlabduo.ts";
import goose from "./goose.ts";
import grokcli from "./grokcli.ts";
import hermesagent from "./hermesagent.ts";
import jcode from "./jcode.ts";
import junie from "./junie.ts";
import kilo from "./kilo.ts";
import kimiCodePlugin from "./kimi-code-plugin.ts";
import kimiCode from "./kimi-code.ts";
import kiroCli from "./kiro-cli.ts";
import kiroIde from "./kiro-ide.ts";
import kiro from "./kiro.ts";
import lettacode from "./lettacode.ts";
import mimocode from "./mimocode.ts";
import musecode from "./musecode.ts";
import omp from "./omp.ts";
import openbitfun from "./openbitfun.ts";
import openclaw from "./openclaw.ts";
import opencode from "./opencode.ts";
import opencodev1 from "./opencodev1.ts";
import openhands from "./openhands.ts";
import pi from "./pi.ts";
import pool from "./pool.ts";
import qoder from "./qoder.ts";
import qodercn from "./qodercn.ts";
import qwencode from "./qwencode.ts";
import reasonix from "./reasonix.ts";
import replit from "./replit.ts";
import roo from "./roo.ts";
import rovodev from "./rovodev.ts";
import tabnine from "./tabnine.ts";
import takt from "./takt.ts";
import type { Target } from "./target.ts";
import theia from "./theia.ts";
import trae from "./trae.ts";
import vibePlugin from "./vibe-plugin.ts";
import vibe from "./vibe.ts";
import warp from "./warp.ts";
import warpcli from "./warpcli.ts";
import xum from "./xum.ts";
import zcodePlugin from "./zcode-plugin.ts";
import zcode from "./zcode.ts";
import zed from "./zed.ts";
import zero from "./zero.ts";
import zoocode from "./zoocode.ts";

/** In the order that `*` stands for, which decides a shared path among equal variants. */
export const TARGETS: readonly Target[] = [
  codewhale,
  gajaecode,
  gitlabduo,
  lettacode,
  omp,
  qoder,
  qodercn,
  trae,
  androidstudio,
  bb,
  codebuff,
  deepcode,
  firebender,
  geminicli,
  jcode,
  mimocode,
  openbitfun,
  openclaw,
  openhands,
  theia,
  warpcli,
  xum,
  zero,
  agentsmd,
  aiassistant,
  amp,
  antigravityCli,
  antigravityIde,
  antigravityPlugin,
  augmentcode,
  augmentcodeLegacy,
  bob,
  claudecode,
  claudecodeLegacy,
  cline,
  codebuddy,
  codexcli,
  commandcode,
  continueDev,
  copilot,
  copilotcli,
  cortexcode,
  crush,
  cursor,
  deepagents,
  factorydroid,
  goose,
  grokcli,
  hermesagent,
  junie,
  kilo,
  kimiCode,
  kiro,
  kiroCli,
  kiroIde,
  musecode,
  opencode,
  opencodev1,
  pi,
  pool,
  qwencode,
  reasonix,
  replit,
  roo,
  rovodev,
  tabnine,
  takt,
  vibe,
  warp,
  devin,
  zcode,
  zed,
  zoocode,
  dsh,
  claudecodePlugin,
  agentPlugin,
  augmentcodePlugin,
  devinPlugin,
  kimiCodePlugin,
  vibePlugin,
  zcodePlugin,
  agentsskills,
];
