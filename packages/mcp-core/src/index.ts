export { PublicError, Refusal, type RefusalReason } from './call/errors.ts';
export type { Call, ToolCall } from './define/call.ts';
export type { ApprovalStore, AuditEvent, Caller, CallInfo, Middleware, ServerOptions } from './define/options.ts';
export type { Prompt } from './define/prompt.ts';
export { type Question, question } from './define/question.ts';
export type { Resource } from './define/resource.ts';
export { type Effect, type Guard, type Tool, toolsFor } from './define/tool.ts';
export type { HttpAnswer } from './http/answers.ts';
export { type FetchOptions, fetchHandler } from './http/fetch.ts';
export { type HttpPost, httpHandler } from './http/handler.ts';
export { httpListener, type ListenerOptions } from './http/listener.ts';
export { createLogger, type LogFields, type Logger } from './log.ts';
export { Redactor, type SecretPattern } from './redactor.ts';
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
export { Page, type PageRequest, pageArguments, pageResult } from './results/page.ts';
export { pageOfRows } from './results/row-page.ts';
export { pageOfText, type TextSource } from './results/text-page.ts';
export { defineServer, type Server } from './server.ts';
export { type BridgeOptions, bridgeStdio } from './transport/bridge.ts';
export type { LineLimits } from './transport/line-transport.ts';
export { serveStdio } from './transport/stdio.ts';
