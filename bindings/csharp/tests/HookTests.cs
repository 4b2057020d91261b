using System;
using Tacgrid.Raw;
using static Tacgrid.Raw.Native;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    sealed unsafe class HookTests : Board
    {
        [AOT.MonoPInvokeCallback(typeof(tac_forecast_hook))]
        static void Marked(void* user, uint id, tac_pos at, tac_forecast* forecast) =>
            forecast->expected = id * 100 + at.x;

        static void Unmarked(void* user, uint id, tac_pos at, tac_forecast* forecast) =>
            Marked(user, id, at, forecast);

        void OfInstance(void* user, uint id, tac_pos at, tac_forecast* forecast) =>
            forecast->expected = piece.Budget;

        static string Refusal(tac_forecast_hook hook) =>
            Throws<ArgumentException>(() => Hooks.PointerTo(hook)).Message;

        long Expected(IntPtr hook)
        {
            threats.Add(7, Set((3, 1)));
            tac_danger danger;
            var at = new tac_pos { x = 3, y = 1 };
            Equal(TAC_OK, tac_threats_danger(threats.Handle, at, hook, null, &danger));
            GC.KeepAlive(threats);
            return danger.expected;
        }

        public void AHookOutlivesACollection()
        {
            IntPtr hook = Hooks.PointerTo<tac_forecast_hook>(Marked);
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Equal(703, Expected(hook));
            Equal(hook, Hooks.PointerTo<tac_forecast_hook>(Marked));
        }

        public void OnlyAStaticMethodIsAHook()
        {
            int captured = piece.Budget;
            tac_forecast_hook marked = Marked;
            tac_forecast_hook[] others =
            {
                OfInstance, marked + marked,
                (user, id, at, forecast) => forecast->expected = captured,
                (user, id, at, forecast) => forecast->expected = 1,
            };
            foreach (tac_forecast_hook other in others) True(Refusal(other).Contains("one static method"));
        }

#if UNITY_5_3_OR_NEWER
        public void InUnityAHookNeedsItsAttribute() => True(
            Refusal(Unmarked).Contains("MonoPInvokeCallback(typeof(tac_forecast_hook))] on Unmarked"));
#else
        public void OutsideUnityAHookNeedsNoAttribute() =>
            Equal(703, Expected(Hooks.PointerTo<tac_forecast_hook>(Unmarked)));
#endif
    }
}

// A stand-in for Unity's own.
namespace AOT
{
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type hook) => Hook = hook;

        public Type Hook { get; }
    }
}
