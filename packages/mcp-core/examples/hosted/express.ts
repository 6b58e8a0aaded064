import { httpListener } from '@strongroom/mcp-core';
import express from 'express';
import { authenticate, port, server } from './reports.ts';

const app = express();
app.all(authenticate.paths, httpListener(server, { authenticate }));
app.listen(port, '127.0.0.1', (error) => console.log(error ?? 'Listening.'));
