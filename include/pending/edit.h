#ifndef PENDING_EDIT_H
#define PENDING_EDIT_H

#include "xmesh.h"

#endif
