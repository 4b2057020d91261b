using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>One thread's kernels and working memory, finalised once the thread has ended.</summary>
    internal sealed unsafe class Context : NativeObject
    {
        public Context()
        {
            tac_context* made;
            Check(tac_context_create(null, &made));
            Own(made);
        }

        internal override void Destroy(void* released) => tac_context_destroy((tac_context*)released);
    }
}
