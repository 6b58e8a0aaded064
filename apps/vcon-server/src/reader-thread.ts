import { serveAsReader } from '@strongroom/vcon-store/reader-thread';

serveAsReader();
