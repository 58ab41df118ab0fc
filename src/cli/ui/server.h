/* The manager's HTTP server. */
#ifndef GTI_CLI_UI_SERVER_H
#define GTI_CLI_UI_SERVER_H

#include "cli/ui/manager.h"

/* Serves a project on 127.0.0.1 until it is interrupted. Port 0 is any that is free. */
gti_exit gti_serve(const gt_registry *registry, const gt_project *project, uint16_t port,
                   bool opens_browser);

#endif
