export const dmailTools = [];
