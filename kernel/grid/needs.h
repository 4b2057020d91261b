/* What a query can need of a kernel: a bit for each rule, and for each size that a kernel has.
 * Reading a query sets them. Nothing tests them to rule a kernel out: see kernels.h. */
#ifndef TAC_GRID_NEEDS_H
#define TAC_GRID_NEEDS_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t need_bits;

#define NEED(number) ((need_bits)1 << (number))

/* The grid. Every query has one of these. */
#define NEEDS_FOUR_WAYS NEED(0)
#define NEEDS_EIGHT_WAYS NEED(1)
#define NEEDS_HEXES NEED(2)

/* The grid wraps, and the query is not known to stay clear of its seams. */
#define NEEDS_SEAM NEED(52)

/* A cost map. */
#define NEEDS_VARIED_PRICES NEED(3)
#define NEEDS_FREE_STEPS NEED(4)
#define NEEDS_TOP_PRICES NEED(5) /* some are too high for its byte planes */
#define NEEDS_FACTORS NEED(6)
#define NEEDS_UNEQUAL_FACTORS NEED(7)
#define NEEDS_ODD_FACTORS NEED(8)   /* a diagonal under one straight step, or over two */
#define NEEDS_OPEN_CORNERS NEED(9)  /* TAC_CORNERS_BOTH_OPEN */
#define NEEDS_HALF_CORNERS NEED(10) /* TAC_CORNERS_ONE_OPEN */
#define NEEDS_PAIRS NEED(11)
#define NEEDS_CLOSED_EDGES NEED(12)
#define NEEDS_TOLLS NEED(13)  /* edges that add to a price, or set it */
#define NEEDS_DRAINS NEED(14) /* by edges */
#define NEEDS_LINKS NEED(15)
#define NEEDS_BYTE_PRICES NEED(16) /* the walk meets a price that the bit planes lack */

/* A piece. */
#define NEEDS_FOOTPRINT NEED(17)
#define NEEDS_DETOURS NEED(18) /* a footprint whose diagonals pass tolls or cliffs */
#define NEEDS_STARTS NEED(19)
#define NEEDS_HALTS NEED(20)
#define NEEDS_GUARDS NEED(21)
#define NEEDS_OVERSPEND NEED(22)
#define NEEDS_TURNS NEED(23)
#define NEEDS_NO_BUDGET NEED(24) /* so that nothing drains: the walk of a route */

/* Its gait, or a route's. */
#define NEEDS_FACING NEED(53)
#define NEEDS_ALTERNATION NEED(54)
#define NEEDS_GAIT (NEEDS_FACING | NEEDS_ALTERNATION)

/* A walk that keeps more than its stops, goes further or counts higher. */
#define NEEDS_TRAIL NEED(25)      /* costs, and the way back */
#define NEEDS_BOARD NEED(26)      /* past one patch */
#define NEEDS_WIDE_BOARD NEED(27) /* past a board */
#define NEEDS_SHORTS NEED(28)     /* past a byte, or the widest board */
#define NEEDS_LONGS NEED(29)      /* past 16 bits */

/* A field or a route. */
#define NEEDS_TOWARD NEED(30)      /* a field's walks lead to its seeds */
#define NEEDS_WIDE_STEPS NEED(31)  /* a step, or the gap between seeds, crowds 16 bits */
#define NEEDS_WIDE_VALUES NEED(32) /* the field to repair has 32 bits */
#define NEEDS_MANY_SEEDS NEED(33)  /* too many to compare with the last */
#define NEEDS_CROWD NEED(33)       /* of a ranking: many threats, or many choices */
#define NEEDS_OCCUPIED_GOALS NEED(34)
#define NEEDS_RANGE NEED(35)
#define NEEDS_REGION NEED(36)  /* its goal is a set of tiles */
#define NEEDS_NEAREST NEED(37) /* it must cover all that it can reach */
#define NEEDS_WORK_LIMIT NEED(38)
#define NEEDS_FEW_EDGES NEED(60) /* in place of their rules: a field can take them tile by tile */
#define NEEDS_EXTRA NEED(61)

/* What stops a line. */
#define NEEDS_OPAQUE NEED(39)
#define NEEDS_WALLS NEED(40)
#define NEEDS_SEALED NEED(41)
#define NEEDS_LIT_WALLS NEED(42)
#define NEEDS_DIMMING NEED(43)    /* terrain takes uneven amounts of sight */
#define NEEDS_LONG_SIGHT NEED(44) /* past 15 bits */

/* Weapons. */
#define NEEDS_POSTS NEED(45)    /* a set of tiles to fire from */
#define NEEDS_STANDING NEED(46) /* it fires from the start */
#define NEEDS_WEAPON_COST NEED(47)
#define NEEDS_BODY NEED(48)       /* it fires from every tile of a footprint */
#define NEEDS_ANY_SHAPE NEED(49)  /* those fired on the move are not one set of rings */
#define NEEDS_WIDE_SHAPE NEED(50) /* past half a patch */
#define NEEDS_LONG_SHAPE NEED(51) /* past MASK_RADIUS */

/* Heights and cover. */
#define NEEDS_CLIMBS NEED(55) /* a cost map follows heights */
#define NEEDS_HILLS NEED(56)  /* heights stop a line */
#define NEEDS_LEANING NEED(57)
#define NEEDS_VANTAGE NEED(58) /* a weapon minds how much higher it stands than its target */
#define NEEDS_COVER NEED(59)

/* No rule has this bit and no kernel claims it, so tests use it for a rule that is yet to come. */
#define NEEDS_UNCLAIMED NEED(63)

/* The rules behind each kind of plane. */
#define NEEDS_GATES (NEEDS_OPEN_CORNERS | NEEDS_HALF_CORNERS | NEEDS_CLOSED_EDGES)
#define NEEDS_PRICES (NEEDS_PAIRS | NEEDS_TOLLS | NEEDS_CLIMBS)
/* A step may end on the whole budget, whatever it costs. */
#define NEEDS_CEILINGS (NEEDS_DRAINS | NEEDS_GUARDS | NEEDS_OVERSPEND)

/* The rules of a shot that area/shots.c serves, and those of them that read heights. */
#define NEEDS_SHOTS (NEEDS_HILLS | NEEDS_LEANING | NEEDS_VANTAGE | NEEDS_COVER)
#define NEEDS_HEIGHTS (NEEDS_HILLS | NEEDS_VANTAGE)

static inline need_bits need_if(bool condition, need_bits needs) { return condition ? needs : 0; }

#endif
