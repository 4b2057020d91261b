/* The module tacgrid.raw. */
#include "binding.h"

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "tacgrid.raw",
    .m_doc = "Every function, struct and constant of tacgrid's headers, under its C name.",
    .m_size = -1,
    .m_methods = all_functions,
};

static PyMethodDef helpers[] = {
    {"_list_sides", (PyCFunction)(void (*)(void))list_sides, METH_FASTCALL, NULL}, {0}};

static bool add_types(PyObject *module) {
    bool ok = PyModule_AddType(module, &handle_type) == 0;
    for (struct type *const *type = all_types; ok && *type; type++) {
        if ((*type)->form == FORM_STRUCT) describe_record(*type);
        else (*type)->python->tp_base = &handle_type;
        ok = PyModule_AddType(module, (*type)->python) == 0;
    }
    return ok;
}

static bool add_constants(PyObject *module) {
    bool ok = true;
    for (const struct constant *constant = all_constants; ok && constant->name; constant++) {
        PyObject *value = PyLong_FromLongLong(constant->value);
        ok = PyModule_AddObjectRef(module, constant->name, value) == 0;
        Py_XDECREF(value);
    }
    return ok;
}

PyMODINIT_FUNC PyInit_raw(void);
PyMODINIT_FUNC PyInit_raw(void) {
    raw_name = PyUnicode_InternFromString("raw");
    if (!raw_name) return NULL;
    error_type = PyErr_NewExceptionWithDoc(
        "tacgrid.Error", "The library refused a call. `status` is a raw.TAC_ERR constant.", NULL,
        NULL);
    PyObject *module = error_type ? PyModule_Create(&definition) : NULL;
    if (module && (PyModule_AddObjectRef(module, "Error", error_type) < 0 || !add_types(module) ||
                   !add_constants(module) || PyModule_AddFunctions(module, helpers) < 0))
        Py_CLEAR(module);
    return module;
}
