/* The whole of tacgrid. base.h states the conventions that every function follows. */
#ifndef TACGRID_TACGRID_H
#define TACGRID_TACGRID_H

#include "base.h"
#include "context.h"
#include "costs.h"
#include "cover.h"
#include "edges.h"
#include "field.h"
#include "filter.h"
#include "geometry.h"
#include "goals.h"
#include "grid.h"
#include "heights.h"
#include "obstacles.h"
#include "order.h"
#include "path.h"
#include "piece.h"
#include "placing.h"
#include "random.h"
#include "reach.h"
#include "route.h"
#include "scouts.h"
#include "screeps.h"
#include "search.h"
#include "set.h"
#include "shape.h"
#include "sight.h"
#include "terrain.h"
#include "threats.h"
#include "view.h"

#endif
