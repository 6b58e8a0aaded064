import { serve } from '@hono/node-server';
import { fetchHandler } from '@strongroom/mcp-core';
import { Hono } from 'hono';
import { authenticate, port, server } from './reports.ts';

const handle = fetchHandler(server, { authenticate });
const app = new Hono().on('ALL', authenticate.paths, (c) => handle(c.req.raw));
serve({ fetch: app.fetch, port, hostname: '127.0.0.1' }, () => console.log('Listening.'));
