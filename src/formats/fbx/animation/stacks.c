#include "formats/fbx/animation/stacks.h"

#include "formats/fbx/frames.h"

static const char *const axis_names[3] = {"d|X", "d|Y", "d|Z"};

/* ---- Planning ------------------------------------------------------------------------------- */

typedef struct planner {
    fbx_reader *reader;
    fbx_stacks *stacks;
    const fbx_connection **targets; /* by object: what a curve node drives, or NULL */
} planner;

static bool use_curve(planner *plan, fbx_object *object, const fbx_curve **curve)
{
    fbx_stacks *stacks = plan->stacks;
    const bool known = object->made != XM_NONE;
    if (!known)
        object->made = (uint32_t)stacks->curve_count++;
    fbx_curve *used = &stacks->curves[object->made];
    used->object = object;
    *curve = used;
    return known || fbx_plan_curve(plan->reader, used);
}

static bool read_layer(planner *plan, const fbx_object *object, fbx_anim_layer *layer)
{
    const fbx_objects *objects = &plan->reader->objects;
    const double mode = fbx_property_number(objects, object, "BlendMode", FBX_ADD);
    *layer = (fbx_anim_layer){
        .mode = mode == FBX_ADD || mode == FBX_MIX ? (fbx_layer_mode)mode : FBX_REPLACE,
        .percent = fbx_property_number(objects, object, "Weight", 100),
        .composes_rotations =
            fbx_property_number(objects, object, "RotationAccumulationMode", 0) == 0,
        .multiplies_scales = fbx_property_number(objects, object, "ScaleAccumulationMode", 0) == 0};
    for (fbx_sources own = fbx_sources_of(objects, object, FBX_CURVE_NODE);
         fbx_next_source(&own);) {
        if (!fbx_text_is(own.property, "Weight"))
            continue;
        fbx_object *curve = fbx_first_source(objects, own.object, FBX_CURVE);
        return !curve || use_curve(plan, curve, &layer->percent_curve);
    }
    return true;
}

static bool add_driver(planner *plan, const fbx_object *curve_node, const fbx_connection *target,
                       fbx_anim_layer layer)
{
    const fbx_objects *objects = &plan->reader->objects;
    fbx_stacks *stacks = plan->stacks;
    /* Stacks that share their layers could multiply a small file into a huge list. */
    if (stacks->drivers.count >= plan->reader->file_size / FBX_BYTES_A_DRIVER)
        return report_error(plan->reader->report, FBX_AT_OBJECT(plan->reader, curve_node),
                            "the animations use more than one curve node for every %d bytes of the "
                            "file, which is the limit",
                            FBX_BYTES_A_DRIVER);
    fbx_driver driver = {.stack = (uint32_t)stacks->objects.count - 1,
                         .node = target->destination->made,
                         .order = stacks->drivers.count,
                         .part = fbx_part_named(target->property),
                         .layer = layer};
    const vector rest = plan->reader->nodes.items[driver.node].rest.parts[driver.part];
    driver.still = (vector){fbx_property_number(objects, curve_node, axis_names[0], rest.x),
                            fbx_property_number(objects, curve_node, axis_names[1], rest.y),
                            fbx_property_number(objects, curve_node, axis_names[2], rest.z)};
    for (fbx_sources curve = fbx_sources_of(objects, curve_node, FBX_CURVE);
         fbx_next_source(&curve);)
        for (size_t axis = 0; axis < 3; axis++)
            if (fbx_text_is(curve.property, axis_names[axis]) &&
                !use_curve(plan, curve.object, &driver.curves[axis]))
                return false;
    if (!LIST_PUSH(stacks->drivers, driver))
        return report_no_memory(plan->reader->report);
    return true;
}

static bool plan_layer(planner *plan, const fbx_object *object, bool is_base)
{
    const fbx_objects *objects = &plan->reader->objects;
    fbx_anim_layer layer = {.mode = FBX_REPLACE};
    if (!is_base && fbx_property_number(objects, object, "Mute", 0) != 0)
        return true;
    if (!is_base && !read_layer(plan, object, &layer))
        return false;
    for (fbx_sources own = fbx_sources_of(objects, object, FBX_CURVE_NODE);
         fbx_next_source(&own);) {
        const fbx_connection *target = plan->targets[own.object - objects->items];
        if (target && !add_driver(plan, own.object, target, layer))
            return false;
    }
    return true;
}

static bool plan_stack(planner *plan, const fbx_object *stack)
{
    if (!LIST_PUSH(plan->stacks->objects, stack))
        return report_no_memory(plan->reader->report);
    fbx_sources layer = fbx_sources_of(&plan->reader->objects, stack, FBX_LAYER);
    for (bool is_base = true; fbx_next_source(&layer); is_base = false)
        if (!plan_layer(plan, layer.object, is_base))
            return false;
    return true;
}

static int by_stack_and_node(const void *a, const void *b)
{
    const fbx_driver *first = a, *second = b;
    if (first->stack != second->stack)
        return first->stack < second->stack ? -1 : 1;
    if (first->node != second->node)
        return first->node < second->node ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

bool fbx_plan_stacks(fbx_reader *reader, fbx_stacks *stacks)
{
    const fbx_objects *objects = &reader->objects;
    planner plan = {reader, stacks, array_zeroed(objects->count, sizeof(const fbx_connection *))};
    stacks->curves = array_zeroed(objects->kind_counts[FBX_CURVE], sizeof *stacks->curves);
    if (!plan.targets || !stacks->curves) {
        free(plan.targets);
        return report_no_memory(reader->report);
    }
    for (size_t i = 0; i < objects->connections.count; i++) {
        const fbx_connection *link = &objects->connections.items[i];
        if (link->source->kind == FBX_CURVE_NODE && link->destination->kind == FBX_MODEL &&
            fbx_part_named(link->property) != FBX_PART_COUNT)
            plan.targets[link->source - objects->items] = link;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < objects->count; i++)
        if (objects->items[i].kind == FBX_STACK)
            ok = plan_stack(&plan, &objects->items[i]);
    free(plan.targets);
    if (stacks->drivers.count > 0)
        qsort(stacks->drivers.items, stacks->drivers.count, sizeof(fbx_driver), by_stack_and_node);
    return ok;
}

/* ---- Evaluating ----------------------------------------------------------------------------- */

static double axis_at(const fbx_curve *curve, double still, double time)
{
    return curve && curve->key_count > 0 ? fbx_curve_at(curve, time) : still;
}

static vector driver_at(const fbx_driver *driver, double time)
{
    return (vector){axis_at(driver->curves[0], driver->still.x, time),
                    axis_at(driver->curves[1], driver->still.y, time),
                    axis_at(driver->curves[2], driver->still.z, time)};
}

static double raised(double scale, double power)
{
    return power == 0 ? 1 : copysign(pow(fabs(scale), power), scale);
}

static vector raise_scale(vector scale, double power)
{
    return (vector){raised(scale.x, power), raised(scale.y, power), raised(scale.z, power)};
}

/* Maya blends the angles as XYZ whatever the model's order, which then applies to the result. */
static vector compose_rotations(vector below, vector own, fbx_layer_mode mode, double weight)
{
    const quaternion base = euler_to_quaternion(below, EULER_XYZ);
    const quaternion turn = euler_to_quaternion(own, EULER_XYZ);
    if (mode == FBX_MIX)
        return euler_from_quaternion(quaternion_slerp(base, turn, weight), EULER_XYZ);
    const quaternion added = quaternion_slerp(QUATERNION_IDENTITY, turn, weight);
    return euler_from_quaternion(quaternion_multiply(added, base), EULER_XYZ);
}

static vector blend_layer(const fbx_driver *driver, vector below, double time)
{
    const fbx_anim_layer *layer = &driver->layer;
    const vector own = driver_at(driver, time);
    if (layer->mode == FBX_REPLACE)
        return own;
    const double percent = axis_at(layer->percent_curve, layer->percent, time);
    const double weight = fmin(fmax(percent / 100, 0), 1);
    const double kept = layer->mode == FBX_ADD ? 1 : 1 - weight;
    if (driver->part == FBX_ROTATION && layer->composes_rotations)
        return compose_rotations(below, own, layer->mode, weight);
    if (driver->part == FBX_SCALING && layer->multiplies_scales)
        return scale_by(raise_scale(below, kept), raise_scale(own, weight));
    return vector_add(vector_scale(below, kept), vector_scale(own, weight));
}

fbx_transform fbx_drive(const fbx_node *node, const fbx_driver *drivers, size_t count, double time)
{
    fbx_transform transform = node->rest;
    for (size_t i = 0; i < count; i++) {
        vector *part = &transform.parts[drivers[i].part];
        *part = blend_layer(&drivers[i], *part, time);
    }
    return transform;
}

vector fbx_drive_part(const fbx_node *node, const fbx_driver *drivers, size_t count, fbx_part part,
                      double time)
{
    vector value = node->rest.parts[part];
    for (size_t i = 0; i < count; i++)
        if (drivers[i].part == part)
            value = blend_layer(&drivers[i], value, time);
    return value;
}

/* ---- Keys ----------------------------------------------------------------------------------- */

static bool scales_unevenly(const fbx_driver *driver)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const fbx_curve *curve = driver->curves[axis];
        for (size_t i = 0; curve && i < curve->key_count; i++)
            if (fbx_is_uneven(driver_at(driver, curve->keys[i].time)))
                return true;
    }
    return fbx_is_uneven(driver_at(driver, 0));
}

bool fbx_read_stacks(fbx_reader *reader, fbx_stacks *stacks)
{
    for (size_t i = 0; i < stacks->curve_count; i++)
        if (!fbx_read_keys(reader, &stacks->curves[i]))
            return false;
    for (size_t i = 0; i < stacks->drivers.count; i++) {
        const fbx_driver *driver = &stacks->drivers.items[i];
        fbx_node *node = &reader->nodes.items[driver->node];
        if (driver->part == FBX_SCALING && !node->uneven)
            node->uneven = scales_unevenly(driver);
    }
    return true;
}

void fbx_stacks_free(fbx_stacks *stacks)
{
    for (size_t i = 0; i < stacks->curve_count; i++)
        free(stacks->curves[i].keys);
    free(stacks->curves);
    free(stacks->objects.items);
    free(stacks->drivers.items);
}
