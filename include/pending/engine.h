#ifndef PENDING_ENGINE_H
#define PENDING_ENGINE_H

#include "xmesh.h"

#endif
