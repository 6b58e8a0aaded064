export { inputRequired as question } from '@modelcontextprotocol/server';
export { Refusal, type RefusalReason } from './call/refusal.ts';
export type { Answer, Call, ToolCall } from './define/call.ts';
export type { ApprovalStore, AuditEvent, Caller, ServerOptions } from './define/options.ts';
export type { Prompt } from './define/prompt.ts';
export type { Resource } from './define/resource.ts';
export { type Effect, type Guard, type Tool, toolsFor } from './define/tool.ts';
export { createLogger, type LogFields, type Logger } from './log.ts';
export { Redactor } from './redactor.ts';
export {
  audio,
  embeddedResource,
  image,
  type ResourceBody,
  resourceLink,
  text,
  withContent,
} from './results/content.ts';
export { type Fence, untrusted } from './results/fence.ts';
export { type PageRequest, pageArguments } from './results/page.ts';
export { pageOfRows } from './results/row-page.ts';
export { pageOfText, type TextSource } from './results/text-page.ts';
export { defineServer, type Server } from './server.ts';
export { type BridgeOptions, bridgeStdio } from './transport/bridge.ts';
export { type HttpAnswer, type HttpPost, httpHandler } from './transport/http.ts';
export type { LineLimits } from './transport/line-transport.ts';
export { httpListener, type ListenerOptions } from './transport/listener.ts';
export { serveStdio } from './transport/stdio.ts';
