// @untraced written by `gov install opencode`, which upgrades it unless it was edited

// Hands OpenCode's events to `gov hook opencode`. Without gov, or if it fails, the agent carries on.

import { execFile } from "node:child_process";

const EDITING_TOOLS = new Set(["edit", "write", "multiedit", "apply_patch"]);
const TIMEOUT_MS = 30_000;

function runHook(payload) {
  return new Promise((resolve) => {
    const options = { cwd: payload.cwd, timeout: TIMEOUT_MS };
    const child = execFile("gov", ["hook", "opencode"], options, (_error, output) => resolve(output));
    child.stdin?.on("error", () => {});
    child.stdin?.end(JSON.stringify(payload));
  });
}

// These outlive the plugin, which OpenCode may set up again in the middle of a conversation.
// A subagent has a session of its own. To gov it is a part of the conversation that started it.
const conversationOf = new Map();
// The agent and model of each session's last prompt, which a message that sends it back must keep.
const lastPrompt = new Map();
// The sessions that are answering the user, and so are checked when they stop.
const working = new Set();
const beingSentBack = new Set();

export const GovPlugin = async ({ client, directory }) => {
  const stops = new Set();

  async function ask(event, session, fields = {}) {
    const payload = { hook_event_name: event, session_id: session, cwd: directory, ...fields };
    if (conversationOf.has(session)) {
      payload.session_id = conversationOf.get(session);
      payload.agent_id = session;
    }
    try {
      const answer = JSON.parse(await runHook(payload));
      return answer.hookSpecificOutput ?? answer;
    } catch {
      return {};
    }
  }

  async function stop(session) {
    const { reason } = await ask("Stop", session);
    if (!reason) return;
    beingSentBack.add(session);
    const body = { ...lastPrompt.get(session), parts: [{ type: "text", text: reason }] };
    await client.session.prompt({ path: { id: session }, body });
  }

  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      if (beingSentBack.delete(sessionID)) return;
      const isSubagent = conversationOf.has(sessionID);
      const answers = [];
      if (!lastPrompt.has(sessionID)) {
        answers.push(await ask(isSubagent ? "SubagentStart" : "SessionStart", sessionID));
      }
      lastPrompt.set(sessionID, { agent: message.agent, model: message.model });
      if (!isSubagent) {
        working.add(sessionID);
        const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
        answers.push(await ask("UserPromptSubmit", sessionID, { prompt: typed.map((part) => part.text).join("\n") }));
      }
      const text = answers.flatMap((answer) => answer.additionalContext ?? []).join("\n\n");
      if (text && parts.length > 0) {
        const id = `${parts.at(-1).id}-gov`;
        parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
      }
    },

    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (!EDITING_TOOLS.has(tool)) return;
      const answer = await ask("PreToolUse", sessionID, { tool_name: tool, tool_input: args });
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason);
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (!EDITING_TOOLS.has(tool)) return;
      const { additionalContext } = await ask("PostToolUse", sessionID, { tool_name: tool, tool_input: args });
      if (additionalContext) result.output += `\n\n${additionalContext}`;
    },

    "experimental.session.compacting": async ({ sessionID }) => {
      await ask("PreCompact", sessionID);
    },

    event: async ({ event: { type, properties } }) => {
      if (type === "session.created" && properties.info.parentID) {
        const { id, parentID } = properties.info;
        conversationOf.set(id, conversationOf.get(parentID) ?? parentID);
      } else if (type === "session.error" && properties.error?.name !== "ContextOverflowError") {
        // An interruption by the user is such an error. The agent must not be started again after it.
        working.delete(properties.sessionID);
      } else if (type === "session.idle" && working.delete(properties.sessionID)) {
        const stopped = stop(properties.sessionID).catch(() => {});
        stops.add(stopped);
        await stopped;
        stops.delete(stopped);
      }
    },

    // `opencode run` ends when the session falls idle, and does not wait for an event's handler.
    dispose: async () => {
      await Promise.all(stops);
    },
  };
};
